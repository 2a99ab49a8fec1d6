package dev.cdilock.launcher;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Copies a node's output to a file, without passwords, and reads from it how the start went. */
final class NodeLog {
    private static final int EXCERPT_LINES = 12;

    private final Path file;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile boolean deployed;
    private volatile boolean booted;

    NodeLog(Path file) {
        this.file = file;
    }

    void follow(Process process, Secrets secrets) {
        Thread copier = new Thread(() -> copy(process, secrets), "log-" + process.pid());
        copier.setDaemon(true);
        copier.start();
    }

    /** Completes when the node has exited and all its output is in the file. */
    CompletableFuture<Void> ended() {
        return ended;
    }

    boolean hasBooted() {
        return booted;
    }

    /** Payara stays up after a failed deployment, and even calls itself ready. */
    boolean deploymentFailed() {
        return booted && !deployed;
    }

    /** The errors without their stack traces, or else the last lines, and where to find the rest. */
    String excerpt() {
        try {
            List<String> lines = Files.readAllLines(file).stream()
                    .filter(line -> !line.isBlank() && !line.matches("\\s+(at |\\.\\.\\. ).*"))
                    .toList();
            int from = Math.max(0, lines.size() - EXCERPT_LINES);
            for (int i = lines.size() - 1; i >= 0; i--) {
                from = lines.get(i).contains("[SEVERE]") ? i : from;
            }
            return lines.stream().skip(from).limit(EXCERPT_LINES).collect(Collectors.joining("\n  ", "\n  ", "\n"))
                    + "The whole log is in " + file.toAbsolutePath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void copy(Process process, Secrets secrets) {
        try (BufferedReader output = process.inputReader();
                PrintStream log = new PrintStream(Files.newOutputStream(file), true, StandardCharsets.UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                log.println(secrets.hide(line));
                if (line.contains("\"Context Root\"")) {
                    deployed = true;
                } else if (line.contains(" ready in ")) {
                    booted = true;
                }
            }
        } catch (IOException e) {
            System.err.println("run-sample: Cannot write " + file + ": " + e);
        } finally {
            ended.complete(null);
        }
    }
}
