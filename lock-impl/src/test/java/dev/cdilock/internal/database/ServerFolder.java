package dev.cdilock.internal.database;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A temporary folder in which a database's programs run. They refuse root, which hands them to their own user. */
final class ServerFolder implements AutoCloseable {
    static final boolean ROOT = System.getProperty("user.name").equals("root");

    final Path path = Files.createTempDirectory("cdilock-database-");

    ServerFolder(String user) throws IOException {
        if (ROOT) {
            Files.setOwner(
                    path, path.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(user));
        }
    }

    /** Returns the path of a program, or fails with the advice if it is not there. */
    static String program(String path, String advice) throws IOException {
        if (path == null || !Files.isExecutable(Path.of(path))) {
            throw new IOException(advice);
        }
        return path;
    }

    /** Starts a server, and returns once it has printed that it is ready. */
    Process serve(List<String> command, String ready) throws IOException {
        Process server = start(command);
        await().atMost(Duration.ofMinutes(1)).until(() -> !server.isAlive() || output().contains(ready));
        if (!server.isAlive()) {
            throw new IOException(command + " did not start:\n" + output());
        }
        return server;
    }

    Process start(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(path.toFile())
                .redirectErrorStream(true)
                .redirectOutput(path.resolve("output.log").toFile())
                .start();
    }

    void run(List<String> command) throws IOException {
        if (start(command).onExit().join().exitValue() != 0) {
            throw new IOException(command + " failed:\n" + output());
        }
    }

    String output() throws IOException {
        return Files.readString(path.resolve("output.log"));
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
