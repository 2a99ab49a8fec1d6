package dev.cdilock.launcher;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One Payara Micro process with the sample deployed. */
final class PayaraNode implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(5);

    private final String name;
    private final int port;
    private final Path folder;
    private final Process process;
    private final NodeLog log;

    PayaraNode(String name, int port, PayaraCommand command, Secrets secrets) throws IOException {
        this.name = name;
        this.port = port;
        folder = Files.createTempDirectory("cdilock-sample-");
        log = new NodeLog(command.target().resolve("node-" + port + ".log"));
        process = command.forNode(name, port, folder).start();
        log.follow(process, secrets);
    }

    static URI url(int port) {
        return URI.create("http://127.0.0.1:" + port);
    }

    static void requireFree(int port) {
        try {
            new ServerSocket(port, 1, InetAddress.getByName(url(port).getHost())).close();
        } catch (IOException e) {
            throw new LaunchException("Cannot listen on port " + port + ". Choose another with --port.", e);
        }
    }

    void awaitReady() throws InterruptedException {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (!log.hasBooted() || !isReady()) {
            if (log.deploymentFailed()) {
                throw new LaunchException("The deployment failed on " + name + ":" + log.excerpt());
            }
            if (log.ended().isDone()) {
                throw endedEarly();
            }
            if (Instant.now().isAfter(deadline)) {
                throw new LaunchException(
                        name + " was not ready after " + START_LIMIT.toMinutes() + " minutes:" + log.excerpt());
            }
            Thread.sleep(100);
        }
    }

    CompletableFuture<Void> ended() {
        return log.ended();
    }

    LaunchException endedEarly() {
        return new LaunchException(
                name + " ended with exit code " + process.onExit().join().exitValue() + ":" + log.excerpt());
    }

    @Override
    public String toString() {
        return name + "  " + url(port) + "/";
    }

    @Override
    public void close() throws IOException {
        process.toHandle().destroy(); // Process.destroy would also close the pipe that the log comes from.
        process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
        process.toHandle().destroyForcibly();
        process.onExit().join();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private boolean isReady() {
        try {
            var check = (HttpURLConnection)
                    url(port).resolve("/health/ready").toURL().openConnection(Proxy.NO_PROXY);
            check.setReadTimeout(10_000);
            return check.getResponseCode() == HttpURLConnection.HTTP_OK;
        } catch (IOException notYet) {
            return false;
        }
    }
}
