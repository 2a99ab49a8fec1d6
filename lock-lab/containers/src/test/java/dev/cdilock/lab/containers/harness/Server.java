package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.Java;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** All that differs between the servers. */
public interface Server {
    /** The server that this run of the suite is about. */
    static Server underTest() {
        String name = Build.property("lab.server");
        Path servers = Build.path("lab.servers");
        return switch (name) {
            case "payara6" -> new PayaraMicro(Java.HOME, servers.resolve("payara6.jar"), false);
            case "payara7" -> new PayaraMicro(jdk25(), servers.resolve("payara7.jar"), true);
            case "wildfly" -> new WildFly(Java.HOME, Build.path("lab.wildfly"));
            case "quarkus" -> new Quarkus();
            default ->
                throw new IllegalArgumentException("lab.server is payara6, payara7, wildfly or quarkus, not " + name);
        };
    }

    private static Path jdk25() {
        String home = System.getenv("JDK25_HOME");
        if (home == null || !Files.isExecutable(Path.of(home, "bin", "java"))) {
            throw new IllegalStateException(
                    "Payara Micro 7 is tested on JDK 25: set JDK25_HOME to the home of one (it is " + home + ")");
        }
        return Path.of(home);
    }

    Path jdk();

    /** Starts a node in a new directory, and does not wait for it. */
    Node launch(Path directory, Path stage, String telemetrySink) throws IOException;

    /** Whether the library's metrics are among those that {@link Node#metrics} scrapes. */
    boolean hasPrometheusMetrics();

    boolean hasOpenTelemetryMetrics();

    /** Tells whether a test's name, or its arguments, name a feature that the server does not have. */
    default boolean lacksWhatIsNamedIn(String test) {
        return test.contains("QUARKUS");
    }

    /** Returns what {@code cdilock.fence.data-source} calls the first {@link Archive#dataSource} of an application. */
    default String nameOfFirstSource(String name) {
        return "java:app/" + name;
    }

    /** Adds to the main application what only this server needs. */
    default void complete(Archive main) throws IOException {}
}
