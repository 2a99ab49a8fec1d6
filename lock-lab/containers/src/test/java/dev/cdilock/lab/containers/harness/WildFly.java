package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * WildFly on its own {@code standalone.xml}, which has EJB and no clustering, with MicroProfile Health, Fault Tolerance
 * and Telemetry added.
 */
record WildFly(Path jdk, Path home) implements ApplicationServer {
    private static final String EXTENSIONS = """
            <extension module="org.wildfly.extension.microprofile.fault-tolerance-smallrye"/>
            <extension module="org.wildfly.extension.microprofile.health-smallrye"/>
            <extension module="org.wildfly.extension.microprofile.telemetry"/>
            <extension module="org.wildfly.extension.opentelemetry"/>
            """;
    private static final String SUBSYSTEMS = """
            <subsystem xmlns="urn:wildfly:microprofile-fault-tolerance-smallrye:1.0"/>
            <subsystem xmlns="urn:wildfly:microprofile-health-smallrye:3.0" security-enabled="false"/>
            <subsystem xmlns="urn:wildfly:microprofile-telemetry:1.0"/>
            <subsystem xmlns="urn:wildfly:opentelemetry:1.1">
                <exporter type="otlp" endpoint="${otel.exporter.otlp.endpoint}"/>
            </subsystem>
            """;

    /** The packages that {@code standalone.sh} opens in {@code java.base}. */
    private static final List<String> OPENED =
            List.of("lang", "lang.invoke", "lang.reflect", "io", "net", "security", "util", "util.concurrent");

    @Override
    public Instance configure(Path directory, String telemetrySink) throws IOException {
        Path configuration = writeConfiguration(directory.resolve("configuration"));
        int http = Ports.free();
        int management = Ports.free();
        List<String> arguments = new ArrayList<>();
        OPENED.forEach(name -> arguments.add("--add-opens=java.base/java." + name + "=ALL-UNNAMED"));
        arguments.addAll(List.of(
                "--add-opens=java.management/javax.management=ALL-UNNAMED",
                "--add-opens=java.naming/javax.naming=ALL-UNNAMED",
                "--add-modules=java.se",
                "-Dotel.exporter.otlp.endpoint=" + telemetrySink,
                "-Dlogging.configuration="
                        + configuration.resolve("logging.properties").toUri(),
                "-Dorg.jboss.boot.log.file=" + directory.resolve("log/server.log"),
                "-jar",
                home.resolve("jboss-modules.jar").toString(),
                "-mp",
                home.resolve("modules").toString(),
                "org.jboss.as.standalone",
                "-Djboss.home.dir=" + home,
                "-Djboss.server.base.dir=" + directory,
                "-Djboss.bind.address=127.0.0.1",
                "-Djboss.bind.address.management=127.0.0.1",
                "-Djboss.http.port=" + http,
                "-Djboss.https.port=" + Ports.free(),
                "-Djboss.management.http.port=" + management));
        return new Instance(arguments, http, management, Files.createDirectory(directory.resolve("deployments")));
    }

    private Path writeConfiguration(Path configuration) throws IOException {
        Files.createDirectory(configuration);
        try (Stream<Path> stock = Files.list(home.resolve("standalone/configuration"))) {
            for (Path file : stock.toList()) {
                Files.copy(file, configuration.resolve(file.getFileName()));
            }
        }
        Path xml = configuration.resolve("standalone.xml");
        Files.writeString(
                xml,
                Files.readString(xml)
                        .replace("</extensions>", EXTENSIONS + "</extensions>")
                        .replace("</profile>", SUBSYSTEMS + "</profile>")
                        .replace("scan-interval=\"5000\"", "scan-interval=\"200\""));
        return configuration;
    }

    @Override
    public String startedMessage() {
        return "WFLYSRV0025";
    }

    @Override
    public Markers markers() {
        return new Markers(".deployed", ".failed", ".undeployed");
    }

    @Override
    public boolean hasOpenTelemetryMetrics() {
        return true;
    }

    @Override
    public boolean hasPrometheusMetrics() {
        return false;
    }
}
