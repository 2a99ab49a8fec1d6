package dev.cdilock.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** One run of a server's program. */
final class ServerProcess {
    /** The process's own word that it listens: an answer on the port might come from another process. */
    private static final Pattern READY = Pattern.compile("(?i)ready to accept connections|sentinel id is");

    private final Process process;
    private final Path log;
    private volatile boolean frozen;

    ServerProcess(List<String> commandLine, Path log) {
        this.log = log;
        try {
            process = new ProcessBuilder(commandLine)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Could not run " + commandLine.get(0) + "; -D" + ServerProgram.PROPERTY + " names the program", e);
        }
    }

    /** Returns whether it came up, or false if it ended instead. */
    boolean awaitReady() {
        Await.until("Redis logs that it is ready", () -> READY.matcher(log()).find() || !process.isAlive());
        return process.isAlive();
    }

    String log() {
        try {
            return Files.readString(log, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean answers() {
        return process.isAlive() && !frozen;
    }

    void freeze() {
        signal("STOP");
        frozen = true;
    }

    void thaw() {
        signal("CONT");
        frozen = false;
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    private void signal(String name) {
        if (!process.isAlive()) {
            throw new IllegalStateException("This Redis is not running: restart() it first");
        }
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
            if (kill.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("Could not send SIG" + name + " to process " + process.pid());
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Freezing and thawing need a POSIX shell", e);
        }
    }
}
