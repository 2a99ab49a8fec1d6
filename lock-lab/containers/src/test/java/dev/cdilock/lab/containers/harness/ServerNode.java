package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.Callable;

/** One running application server. Archives are deployed by dropping them into its deployment directory. */
final class ServerNode extends Node {
    private final ApplicationServer server;
    private final ApplicationServer.Instance instance;
    private final ChildProcess process;

    /** Launches the server and does not wait for it. */
    ServerNode(ApplicationServer server, Path directory, Path stage, String telemetrySink) throws IOException {
        super(server, directory, stage);
        this.server = server;
        this.instance = server.configure(directory, telemetrySink);
        this.process = startJava(instance.javaArguments());
    }

    @Override
    public Deployment startDeploying(Archive archive) throws IOException {
        awaitStarted();
        Path whole = Files.write(directory().resolve(archive.fileName()), archive.bytes());
        Path file = instance.deployments().resolve(archive.fileName());
        Deployment deployment = new Dropped(file, archive.fileName());
        Files.move(whole, file, StandardCopyOption.ATOMIC_MOVE);
        return deployment;
    }

    @Override
    public long timesLoaded(Class<?> type) throws IOException {
        awaitStarted();
        return super.timesLoaded(type);
    }

    @Override
    ChildProcess process() {
        return process;
    }

    @Override
    Reply management(String path) {
        return Reply.to("GET", instance.managementPort(), path).join();
    }

    private void awaitStarted() {
        awaitThat("has started", () -> log().contains(server.startedMessage()));
    }

    private void awaitThat(String what, Callable<Boolean> condition) {
        Patience.await(name() + " " + what + "; see " + directory().resolve("console.log"))
                .atMost(ChildProcess.PATIENCE)
                .failFast(name() + " has ended; see " + directory().resolve("console.log"), () -> !isAlive())
                .until(condition);
    }

    private final class Dropped extends Deployment {
        private final ApplicationServer.Markers markers = server.markers();
        private final Path file;

        Dropped(Path file, String name) throws IOException {
            super(
                    ServerNode.this,
                    name,
                    instance.httpPort(),
                    "/" + name.substring(0, name.lastIndexOf('.')),
                    ServerNode.this.log().length());
            this.file = file;
            Files.deleteIfExists(marker(markers.undeployed()));
        }

        @Override
        public boolean succeeds() {
            awaitThat("deploys " + file.getFileName(), () -> has(markers.deployed()) || has(markers.failed()));
            return has(markers.deployed());
        }

        @Override
        public void startUndeploying() throws IOException {
            Files.deleteIfExists(file);
        }

        @Override
        public void close() throws IOException {
            boolean failed = has(markers.failed());
            startUndeploying();
            if (!failed && isAlive()) {
                awaitThat("undeploys " + file.getFileName(), () -> has(markers.undeployed()));
            }
        }

        private boolean has(String suffix) {
            return Files.exists(marker(suffix));
        }

        private Path marker(String suffix) {
            return file.resolveSibling(file.getFileName() + suffix);
        }
    }
}
