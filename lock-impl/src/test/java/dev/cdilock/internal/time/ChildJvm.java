package dev.cdilock.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a program in a JVM of its own, where no class is initialised yet and the heap may be filled. */
public final class ChildJvm {
    private ChildJvm() {}

    /** The program makes its own assertions, and fails by throwing. */
    public static void assertPasses(Path folder, List<String> options, Class<?> main, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-XX:+UseSerialGC");
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        Path output = folder.resolve("output");
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean passed = child.waitFor(2, TimeUnit.MINUTES) && child.exitValue() == 0;
            assertThat(passed)
                    .as("the child printed: %s", Files.readString(output))
                    .isTrue();
        } finally {
            child.destroyForcibly();
        }
    }
}
