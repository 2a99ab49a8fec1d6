package dev.cdilock.lab.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A running program that writes to a log file and does not outlive this JVM. {@link Program} runs one to its end. */
public final class ChildProcess implements AutoCloseable {
    /** Only a failure meets this limit, so it is generous: a first build downloads a server. */
    public static final Duration PATIENCE = Duration.ofMinutes(8);

    private static final Duration POLL = Duration.ofMillis(50);

    private final Process process;
    private final Path log;

    public ChildProcess(ProcessBuilder command, Path log) throws IOException {
        this.log = log;
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    /** Sends a signal such as {@code STOP} or {@code CONT}, for which the JDK has no method. */
    public static void signal(String name, ProcessHandle process) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
            if (kill.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("Could not send SIG" + name + " to process " + process.pid());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until it has printed the text, and returns false if it ends without. */
    public boolean prints(String text) {
        long start = System.nanoTime();
        while (!output().contains(text) && !endsWithin(POLL)) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("After " + PATIENCE + " there is no \"" + text + "\" in:\n" + output());
            }
        }
        return output().contains(text);
    }

    /** Waits for it to end. */
    public boolean succeeds() {
        return awaitExit(PATIENCE) == 0;
    }

    /** Returns its exit code. */
    public int awaitExit(Duration limit) {
        if (!endsWithin(limit)) {
            throw new AssertionError("The program has not ended after " + limit + ". It printed:\n" + output());
        }
        return process.exitValue();
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Sends SIGTERM, and does not wait. */
    public void terminate() {
        process.destroy();
    }

    @Override
    public void close() {
        kill();
        process.onExit().join();
    }

    private boolean endsWithin(Duration limit) {
        try {
            return process.waitFor(limit.toMillis(), MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for process " + process.pid(), e);
        }
    }

    /** Its own children go too, such as the application under Quarkus's dev mode. */
    private void kill() {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
