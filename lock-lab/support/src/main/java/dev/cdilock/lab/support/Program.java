package dev.cdilock.lab.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A program that has run to its end. */
public record Program(int exitCode, String output) {
    public static Program run(ProcessBuilder command) {
        return run(command, ChildProcess.PATIENCE);
    }

    public static Program run(ProcessBuilder command, Duration limit) {
        try {
            Path log = Files.createTempFile("cdilock-program-", ".log");
            try (ChildProcess child = new ChildProcess(command, log)) {
                return new Program(child.awaitExit(limit), child.output());
            } finally {
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a command that must succeed, and returns what it printed. */
    public static String outputOf(ProcessBuilder command) {
        Program program = run(command);
        if (program.exitCode != 0) {
            throw new AssertionError(
                    command.command().get(0) + " ended with " + program.exitCode + ":\n" + program.output);
        }
        return program.output;
    }

    public static String outputOf(Path directory, String... command) {
        return outputOf(new ProcessBuilder(command).directory(directory.toFile()));
    }
}
