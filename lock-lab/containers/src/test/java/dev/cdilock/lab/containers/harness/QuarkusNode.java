package dev.cdilock.lab.containers.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A place where one Quarkus application runs at a time. To deploy is to build it and start its process. */
final class QuarkusNode extends Node {
    private final Quarkus quarkus;
    private final String telemetrySink;
    private final int port;

    /** The application's, or else that of the build that failed. */
    private ChildProcess process;

    QuarkusNode(Quarkus quarkus, Path directory, Path stage, String telemetrySink) throws IOException {
        super(quarkus, directory, stage);
        this.quarkus = quarkus;
        this.telemetrySink = telemetrySink;
        port = Ports.free();
    }

    @Override
    public Deployment startDeploying(Archive archive) throws IOException {
        if (isAlive()) {
            throw new IllegalStateException(name() + " runs an application already");
        }
        Quarkus.Built built = quarkus.build(archive);
        process = built.maven().succeeds() ? start(archive, built.project()) : built.maven();
        ChildProcess started = process;
        return new Deployment(this, archive.fileName(), port, "", 0) {
            @Override
            public boolean succeeds() {
                return started.prints(QuarkusProject.STARTED) && started.isAlive();
            }

            @Override
            public void startUndeploying() {
                started.terminate();
            }

            @Override
            public void close() {
                startUndeploying();
                Patience.await(name() + " stops").until(() -> !started.isAlive());
            }
        };
    }

    private ChildProcess start(Archive archive, QuarkusProject project) throws IOException {
        Files.write(
                Files.createDirectories(directory().resolve("config")).resolve("application.properties"),
                new String(archive.classPath().get(Archive.CONFIG), UTF_8)
                        .lines()
                        .filter(line -> !line.startsWith("otel."))
                        .toList());
        List<String> arguments = new ArrayList<>(QuarkusProject.CONFINED);
        arguments.addAll(List.of(
                "-Dquarkus.http.port=" + port,
                "-Dquarkus.vertx.event-loops-pool-size=1",
                "-Dquarkus.thread-pool.shutdown-timeout=2s",
                "-Dquarkus.thread-pool.shutdown-check-interval=1s",
                "-Dquarkus.log.console.format=%p [%c] %s%e%n",
                "-Dquarkus.otel.exporter.otlp.endpoint=" + telemetrySink,
                "-jar",
                project.jar().toString()));
        return startJava(arguments);
    }

    @Override
    ChildProcess process() {
        return process;
    }

    @Override
    Reply management(String path) {
        return Reply.to("GET", port, "/q" + path).join();
    }

    @Override
    public List<String> libraryThreads() throws IOException {
        return isAlive() ? super.libraryThreads() : List.of();
    }

    @Override
    public boolean isAlive() {
        return process != null && process.isAlive();
    }

    @Override
    public void close() {
        if (process != null) {
            process.close();
        }
    }
}
