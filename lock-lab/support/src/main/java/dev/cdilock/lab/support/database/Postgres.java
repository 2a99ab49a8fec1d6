package dev.cdilock.lab.support.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.lab.support.Ports;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A PostgreSQL on 127.0.0.1: Debian's, or the one in the folder that {@code -Dpostgresql.bin} names. */
public final class Postgres implements DatabaseServer {
    private final Path programs = programs();
    private final ServerFolder folder = new ServerFolder("postgres");
    private final Path stopLog = folder.path.resolve("stop.log");
    private final int port = Ports.free();
    private final String password;

    /** Stops the server once its input ends, as that does even when this JVM is killed. */
    private final Process stopper;

    /** With the cheapest kind of login, since tests connect for each transaction. */
    public Postgres() throws IOException {
        this(UUID.randomUUID().toString(), "password", false);
    }

    /** One whose commits wait for the disk, as they do by default. */
    public static Postgres durable() throws IOException {
        return new Postgres(UUID.randomUUID().toString(), "password", true);
    }

    /** With the kind of login that a real server has. */
    public static Postgres withPassword(String password) throws IOException {
        return new Postgres(password, "scram-sha-256", false);
    }

    private Postgres(String password, String login, boolean fsync) throws IOException {
        this.password = password;
        Files.writeString(folder.path.resolve("password"), password);
        run("initdb", "-D", "data", "-U", "test", "--pwfile=password", "-A", login, "-E", "UTF8", "-N");
        String settings = "-h 127.0.0.1 -p " + port + " -c unix_socket_directories= -c fsync=" + fsync
                + " -c max_connections=300 -c max_prepared_transactions=100";
        run("pg_ctl", "-D", "data", "-l", "server.log", "-o", settings, "-w", "start");
        List<String> stop = command("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
        List<String> shell = new ArrayList<>(List.of("sh", "-c", "trap '' HUP INT TERM; read line; exec \"$@\"", "sh"));
        shell.addAll(stop);
        stopper = folder.inside(shell)
                .redirectErrorStream(true)
                .redirectOutput(stopLog.toFile())
                .start();
    }

    @Override
    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=test&password="
                + URLEncoder.encode(password, UTF_8);
    }

    @Override
    public String waitersQuery() {
        return "SELECT COUNT(*) FROM pg_locks WHERE NOT granted";
    }

    @Override
    public void close() throws IOException {
        stopper.getOutputStream().close();
        if (stopper.onExit().join().exitValue() != 0) {
            throw new IOException("PostgreSQL did not stop:\n" + Files.readString(stopLog));
        }
        folder.close();
    }

    private void run(String program, String... arguments) {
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
        String given = System.getProperty("postgresql.bin");
        if (given != null) {
            return Path.of(given);
        }
        Path debian = Path.of("/usr/lib/postgresql");
        try (Stream<Path> versions = Files.isDirectory(debian) ? Files.list(debian) : Stream.empty()) {
            return versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")))
                    .max(Comparator.naturalOrder())
                    .orElseThrow(() -> new IOException(
                            "Install Debian's postgresql, or set -Dpostgresql.bin to the folder of initdb"));
        }
    }
}
