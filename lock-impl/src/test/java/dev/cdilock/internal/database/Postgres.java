package dev.cdilock.internal.database;

import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Debian's PostgreSQL on 127.0.0.1. */
public final class Postgres implements DatabaseServer {
    private final Path programs = programs();
    private final ServerFolder folder = new ServerFolder("postgres");
    private final int port = RedisServer.freePort();
    private final String password = UUID.randomUUID().toString();

    /** Stops the server once its input ends, as that does even when this JVM is killed. */
    private final Process stopper;

    public Postgres() throws IOException {
        Files.writeString(folder.path.resolve("password"), password);
        run("initdb", "-D", "data", "-U", "test", "--pwfile=password", "-A", "password", "-N");
        String settings = "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c fsync=off"
                + " -c max_connections=300 -c max_prepared_transactions=100";
        run("pg_ctl", "-D", "data", "-l", "server.log", "-o", settings, "-w", "start");
        List<String> stop = command("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
        List<String> shell = new ArrayList<>(List.of("sh", "-c", "trap '' HUP INT TERM; read line; exec \"$@\"", "sh"));
        shell.addAll(stop);
        stopper = folder.start(shell);
    }

    @Override
    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=test&password=" + password;
    }

    @Override
    public String waitersQuery() {
        return "SELECT COUNT(*) FROM pg_locks WHERE NOT granted";
    }

    @Override
    public void close() throws IOException {
        stopper.getOutputStream().close();
        if (stopper.onExit().join().exitValue() != 0) {
            throw new IOException("PostgreSQL did not stop:\n" + folder.output());
        }
        folder.close();
    }

    private void run(String program, String... arguments) throws IOException {
        folder.run(command(program, arguments));
    }

    private List<String> command(String program, String... arguments) {
        List<String> command =
                new ArrayList<>(ServerFolder.ROOT ? List.of("runuser", "-u", "postgres", "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        return command;
    }

    private static Path programs() throws IOException {
        Path debian = Path.of("/usr/lib/postgresql");
        try (Stream<Path> versions = Files.isDirectory(debian) ? Files.list(debian) : Stream.empty()) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder())
                    .orElseThrow(() -> new IOException("Install Debian's postgresql"));
        }
    }
}
