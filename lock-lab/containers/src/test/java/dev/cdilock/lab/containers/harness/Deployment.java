package dev.cdilock.lab.containers.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** An archive on one node. Closing undeploys it. */
public final class Deployment implements AutoCloseable {
    private final Node node;
    private final Path file;
    private final Server.Markers markers;
    private final int port;
    private final int logStart;

    Deployment(Node node, Path file, Server.Markers markers, int port) throws IOException {
        this.node = node;
        this.file = file;
        this.markers = markers;
        this.port = port;
        this.logStart = node.log().length();
        Files.deleteIfExists(marker(markers.undeployed()));
    }

    public Node node() {
        return node;
    }

    public Deployment awaitDeployed() throws IOException {
        if (!succeeds()) {
            throw new AssertionError(file.getFileName() + " did not deploy on " + node.name() + ":\n" + log());
        }
        return this;
    }

    /** Waits for the server's verdict. */
    public boolean succeeds() {
        node.awaitThat("deploys " + file.getFileName(), () -> has(markers.deployed()) || has(markers.failed()));
        return has(markers.deployed());
    }

    /** What the node has logged since this deployment began. */
    public String log() throws IOException {
        return node.log().substring(logStart);
    }

    /** Posts to one of the application's resources, and returns the body of the reply. */
    public String call(String path) {
        return start(path).join().body();
    }

    public CompletableFuture<Reply> start(String path) {
        String name = file.getFileName().toString();
        return Reply.to("POST", port, "/" + name.substring(0, name.lastIndexOf('.')) + "/api/" + path);
    }

    public void startUndeploying() throws IOException {
        Files.deleteIfExists(file);
    }

    @Override
    public void close() throws IOException {
        boolean failed = has(markers.failed());
        startUndeploying();
        if (!failed && node.isAlive()) {
            node.awaitThat("undeploys " + file.getFileName(), () -> has(markers.undeployed()));
        }
    }

    private boolean has(String suffix) {
        return Files.exists(marker(suffix));
    }

    private Path marker(String suffix) {
        return file.resolveSibling(file.getFileName() + suffix);
    }
}
