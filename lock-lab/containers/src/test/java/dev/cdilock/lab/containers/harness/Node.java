package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Java;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One place that runs applications. */
public abstract class Node implements AutoCloseable {
    private final Server server;
    private final Path directory;
    private final Path stage;

    Node(Server server, Path directory, Path stage) throws IOException {
        this.server = server;
        this.directory = Files.createDirectories(directory);
        this.stage = stage;
    }

    public abstract Deployment startDeploying(Archive archive) throws IOException;

    abstract ChildProcess process();

    /** Gets {@code /health/ready} or {@code /metrics}, from wherever the server has them. */
    abstract Reply management(String path);

    public String name() {
        return directory.getFileName().toString();
    }

    /** Deploys an archive, or fails with the server's log. */
    public Deployment deploy(Archive archive) throws IOException {
        return startDeploying(archive).awaitDeployed();
    }

    public Reply readiness() {
        return management("/health/ready");
    }

    public Reply metrics() {
        return management("/metrics");
    }

    public String log() throws IOException {
        return process().output();
    }

    public List<String> libraryThreads() throws IOException {
        return new Jvm(server.jdk(), process().handle().pid()).libraryThreads();
    }

    /** See {@link Jvm#timesLoaded}. */
    public long timesLoaded(Class<?> type) throws IOException {
        return new Jvm(server.jdk(), process().handle().pid()).timesLoaded(type);
    }

    /** Sends SIGTERM and does not wait. */
    public void terminate() {
        process().terminate();
    }

    public boolean isAlive() {
        return process().isAlive();
    }

    @Override
    public void close() {
        process().close();
    }

    Path directory() {
        return directory;
    }

    final ChildProcess startJava(List<String> arguments) throws IOException {
        ProcessBuilder java = Java.quick()
                .from(server.jdk())
                .options(
                        "-Xmx768m",
                        // A soft reference is not a leak, and must not look like one.
                        "-XX:SoftRefLRUPolicyMSPerMB=0",
                        "-Djava.net.preferIPv4Stack=true",
                        "-Dlab.stage=" + stage,
                        "-Dcdilock.node-name=" + name())
                .command(arguments)
                .directory(directory.toFile());
        java.environment().putAll(Wars.ENVIRONMENT);
        return new ChildProcess(java, directory.resolve("console.log"));
    }
}
