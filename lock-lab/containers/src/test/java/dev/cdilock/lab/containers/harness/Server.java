package dev.cdilock.lab.containers.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** All that differs between application servers. */
public interface Server {
    /** The server that this run of the suite is about. */
    static Server underTest() {
        String name = Build.property("lab.server");
        Path servers = Build.path("lab.servers");
        return switch (name) {
            case "payara6" -> new PayaraMicro(Build.jdk(), servers.resolve("payara6.jar"));
            case "payara7" -> new PayaraMicro(jdk25(), servers.resolve("payara7.jar"));
            case "wildfly" -> new WildFly(Build.jdk(), Build.path("lab.wildfly"));
            default -> throw new IllegalArgumentException("lab.server is payara6, payara7 or wildfly, not " + name);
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

    /** Writes one instance's configuration into an empty directory. It listens on 127.0.0.1 only. */
    Instance configure(Path directory, String telemetrySink) throws IOException;

    /** What the log says once the server has started. */
    String startedMessage();

    /** The suffixes of the files that the server writes beside an archive in its deployment directory. */
    Markers markers();

    boolean hasMicroProfileMetrics();

    /** {@code managementPort} serves {@code /health} and {@code /metrics}. */
    record Instance(List<String> javaArguments, int httpPort, int managementPort, Path deployments) {}

    record Markers(String deployed, String failed, String undeployed) {}
}
