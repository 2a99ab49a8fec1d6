package dev.cdilock.lab.support.database;

import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Folders;
import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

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
    ChildProcess serve(List<String> command, String ready) throws IOException {
        ChildProcess server = new ChildProcess(inside(command), path.resolve("output.log"));
        if (!server.prints(ready)) {
            throw new IOException(command + " did not start:\n" + server.output());
        }
        return server;
    }

    void run(List<String> command) {
        Program.outputOf(inside(command));
    }

    ProcessBuilder inside(List<String> command) {
        return new ProcessBuilder(command).directory(path.toFile());
    }

    @Override
    public void close() {
        Folders.delete(path);
    }
}
