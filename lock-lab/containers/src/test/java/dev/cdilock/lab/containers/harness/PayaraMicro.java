package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Payara Micro without its defaults of multicast discovery, phoning home and listening on every interface. */
record PayaraMicro(Path jdk, Path jar, boolean hasOpenTelemetryMetrics) implements ApplicationServer {
    private static final String PREBOOT = """
            set configs.config.server-config.network-config.network-listeners.network-listener.http-listener.address=127.0.0.1
            set resources.jdbc-connection-pool.H2Pool.property.URL=jdbc:h2:mem:unused
            set configs.config.server-config.admin-service.das-config.autodeploy-polling-interval-in-seconds=1
            """;

    @Override
    public Instance configure(Path directory, String telemetrySink) throws IOException {
        int port = Ports.free();
        Path root = directory.resolve("root");
        Path deployments = Files.createDirectories(root.resolve("autodeploy"));
        Path preboot = Files.writeString(directory.resolve("preboot.txt"), PREBOOT);
        List<String> arguments = List.of(
                "-Dotel.exporter.otlp.endpoint=" + telemetrySink,
                "-jar",
                jar.toString(),
                "--nohazelcast",
                "--disablephonehome",
                "--port",
                String.valueOf(port),
                "--prebootcommandfile",
                preboot.toString(),
                "--rootdir",
                root.toString());
        return new Instance(arguments, port, port, deployments);
    }

    @Override
    public String startedMessage() {
        return " ready in ";
    }

    @Override
    public Markers markers() {
        return new Markers("_deployed", "_deployFailed", "_undeployed");
    }

    @Override
    public boolean hasPrometheusMetrics() {
        return true;
    }
}
