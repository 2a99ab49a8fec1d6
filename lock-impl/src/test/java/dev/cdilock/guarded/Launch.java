package dev.cdilock.guarded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs {@link Jobs} in a JVM of its own, so that a test decides which of the library's jars there are. */
public final class Launch {
    private static final Pattern CONTAINER = Pattern.compile(
            "(weld-(se|core|environment|api|spi|lite)|jboss-logging-[0-9]|jboss-classfilewriter|openwebbeans|xbean"
                    + "|jakarta\\.(enterprise\\.(cdi|lang)|inject|interceptor|annotation|el)).*");
    private static final Pattern JEDIS = Pattern.compile("(jedis|commons-pool2|slf4j-api|gson|json-|redis-authx).*");

    private final Path folder;
    private final List<Class<?>> beans;
    private final List<String> classPath = new ArrayList<>();
    private final List<String> options = new ArrayList<>();

    public Launch(Path folder, Class<?>... beans) throws IOException {
        this.folder = folder;
        this.beans = List.of(beans);
        Path application = folder.resolve("application");
        List<Class<?>> classes = new ArrayList<>(this.beans);
        classes.addAll(List.of(Jobs.class, Jobs.Job.class, Jobs.Unscoped.class, Jobs.WithNew.class));
        classes.addAll(List.of(Jobs.OneAtATime.class, Jobs.Exclusive.class, Jobs.LockedJob.class));
        for (Class<?> type : classes) {
            String file = type.getName().replace('.', '/') + ".class";
            Files.createDirectories(application.resolve(file).getParent());
            try (InputStream bytes = type.getClassLoader().getResourceAsStream(file)) {
                Files.copy(bytes, application.resolve(file));
            }
        }
        Files.writeString(
                Files.createDirectory(application.resolve("META-INF")).resolve("beans.xml"),
                "<beans xmlns='https://jakarta.ee/xml/ns/jakartaee' version='4.0' bean-discovery-mode='annotated'/>");
        with(application);
    }

    /** Returns the jar or class folder that a class came from. */
    public static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    public Launch with(Path library) {
        classPath.add(library.toString());
        return this;
    }

    public Launch withJedis() {
        return withJars(JEDIS);
    }

    public Launch set(String property, Object value) {
        options.add("-D" + property + "=" + value);
        return this;
    }

    /** Returns what the application printed, on whichever container the tests have. */
    public String run() throws IOException, InterruptedException {
        return withJars(CONTAINER).java(Jobs.class, List.of());
    }

    public String runWithDiscoveryOff() throws IOException, InterruptedException {
        return withJars(CONTAINER)
                .java(Jobs.class, beans.stream().map(Class::getName).toList());
    }

    public String runWithoutCdi() throws IOException, InterruptedException {
        return java(Jobs.WithNew.class, List.of());
    }

    private Launch withJars(Pattern names) {
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> names.matcher(new File(entry).getName()).matches())
                .forEach(classPath::add);
        return this;
    }

    private String java(Class<?> main, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(options);
        command.addAll(List.of("-cp", String.join(File.pathSeparator, classPath), main.getName()));
        command.addAll(arguments);
        Path output = folder.resolve("output.txt");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("ended").isTrue();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(output);
    }
}
