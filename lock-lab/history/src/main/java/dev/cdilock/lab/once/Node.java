package dev.cdilock.lab.once;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.lab.history.run.Poll;
import dev.cdilock.lab.once.node.NodeMain;
import dev.cdilock.lab.support.ChildProcess;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The run's side of one node: the series of JVMs that replace each other as they are killed. */
final class Node implements AutoCloseable {
    private static final Duration START_WITHIN = Duration.ofMinutes(3);

    private final ProcessBuilder command;
    private final Broker broker;

    /** A paused JVM cannot notice that the run has gone. */
    private final Thread killAtExit = new Thread(this::kill);

    private volatile Process process;
    private volatile @Nullable Process ready;

    Node(ProcessBuilder command, Broker broker) {
        this.command = command;
        this.broker = broker;
        process = start();
        Runtime.getRuntime().addShutdownHook(killAtExit);
    }

    void awaitReady() throws InterruptedException {
        boolean inTime = Poll.until(START_WITHIN, () -> process.equals(ready) || !process.isAlive());
        requireAlive();
        if (!inTime) {
            throw new IllegalStateException("A node did not start in " + START_WITHIN + ": see " + log());
        }
    }

    /** Waits for the new JVM, so that the next fault has something to strike. */
    void replace() throws InterruptedException {
        requireAlive();
        kill();
        process = start();
        awaitReady();
    }

    void signal(String signal) {
        requireAlive();
        ChildProcess.signal(signal, process.toHandle());
    }

    void requireAlive() {
        if (!process.isAlive()) {
            throw new IllegalStateException("A node ended by itself: see " + log());
        }
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(killAtExit);
    }

    private Process start() {
        try {
            Process started = command.start();
            Thread listener = new Thread(() -> listenTo(started), "answers");
            listener.setDaemon(true);
            listener.start();
            return started;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void listenTo(Process jvm) {
        try (BufferedReader answers = jvm.inputReader(UTF_8)) {
            if (!NodeMain.READY.equals(answers.readLine())) {
                return;
            }
            Broker.Consumer consumer = broker.connect(new PrintStream(jvm.getOutputStream(), false, UTF_8));
            ready = jvm;
            try {
                answers.lines()
                        .map(line -> line.split(" ", 2))
                        .forEach(words -> consumer.answers(Long.parseLong(words[0]), words[1]));
            } finally {
                consumer.disconnect();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Through the handle, which leaves the last answers to be read. */
    private void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    private String log() {
        return String.valueOf(command.redirectError().file());
    }
}
