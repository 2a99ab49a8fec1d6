package dev.cdilock.alljar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.support.ClassPath;
import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs one class of these tests in a JVM of its own, with a class path that the test chooses. */
final class Jvm {
    static final Path ALL_JAR = Path.of(System.getProperty("all.jar"));

    /** Weld SE and the APIs that CDI itself needs: no JTA, EJB, Concurrency, JAX-RS or MicroProfile. */
    private static final Pattern WELD_SE =
            Pattern.compile("(weld-(se|core|environment|api|spi|lite)|jboss-logging-[0-9]"
                    + "|jboss-classfilewriter|jakarta\\.(enterprise\\.(cdi|lang)|inject|interceptor|annotation|el)).*");

    private Jvm() {}

    /** A jar that the build has copied for these tests. */
    static Path library(String name) {
        Path jar = ALL_JAR.resolveSibling("other-versions").resolve(name + ".jar");
        assertThat(jar).exists();
        return jar;
    }

    static List<Path> besideWeld(Path... jars) {
        return Stream.concat(Stream.of(jars), ClassPath.matching(WELD_SE).stream())
                .toList();
    }

    /** Returns what it printed, and then its exit code. */
    static String run(Path folder, Class<?> main, List<Path> jars, Map<String, String> environment, String... options)
            throws IOException {
        ClassPath.copy(main, folder);
        Files.createFile(Files.createDirectory(folder.resolve("META-INF")).resolve("beans.xml"));
        ProcessBuilder java = Java.quick()
                .options(options)
                .classPath(Stream.concat(Stream.of(folder), jars.stream()).toList())
                .main(main);
        java.environment().putAll(environment);
        Program program = Program.run(java);
        return program.output() + "exit " + program.exitCode();
    }
}
