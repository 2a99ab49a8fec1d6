package dev.cdilock.lab.release;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A program that has run to its end. */
public record Program(int exitCode, String output) {
    private static final int LIMIT_MINUTES = 15;

    public static Program run(ProcessBuilder command) {
        try {
            Path log = Files.createTempFile("cdilock-release", ".log");
            Process process = command.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                int exitCode = process.onExit()
                        .orTimeout(LIMIT_MINUTES, TimeUnit.MINUTES)
                        .join()
                        .exitValue();
                return new Program(exitCode, Files.readString(log));
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static ProcessBuilder java(String classPath, String mainClass, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(
                List.of(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPath, mainClass));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }
}
