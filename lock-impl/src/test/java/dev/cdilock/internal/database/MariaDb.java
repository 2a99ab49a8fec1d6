package dev.cdilock.internal.database;

import static org.awaitility.Awaitility.await;

import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Debian's MariaDB on 127.0.0.1. */
public final class MariaDb implements DatabaseServer {
    private static final Path SERVER = Path.of("/usr/sbin/mariadbd");

    private final ServerFolder folder;
    private final int port = RedisServer.freePort();
    private final String password = UUID.randomUUID().toString();
    private final Process server;

    public MariaDb() throws IOException {
        if (!Files.exists(SERVER)) {
            throw new IOException("Install Debian's mariadb-server");
        }
        folder = new ServerFolder("mysql");
        folder.run(command("mariadb-install-db", "--skip-test-db"));
        Path setUp = Files.writeString(folder.path.resolve("set-up.sql"), """
                CREATE DATABASE shop;
                CREATE USER test@'127.0.0.1' IDENTIFIED BY '%s';
                GRANT ALL ON *.* TO test@'127.0.0.1';
                """.formatted(password));
        server = folder.start(command(
                SERVER.toString(),
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + folder.path.resolve("socket"),
                "--skip-name-resolve",
                "--init-file=" + setUp));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !server.isAlive() || folder.output().contains("ready for connections"));
        if (!server.isAlive()) {
            throw new IOException("MariaDB did not start:\n" + folder.output());
        }
    }

    @Override
    public String url() {
        return "jdbc:mariadb://127.0.0.1:" + port + "/shop?user=test&password=" + password;
    }

    @Override
    public String waitersQuery() {
        return "SELECT variable_value FROM information_schema.global_status"
                + " WHERE variable_name = 'INNODB_ROW_LOCK_CURRENT_WAITS'";
    }

    @Override
    public void close() throws IOException {
        server.destroyForcibly().onExit().join();
        folder.close();
    }

    private List<String> command(String program, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                program,
                "--no-defaults",
                "--datadir=" + folder.path.resolve("data"),
                "--innodb-log-file-size=8M",
                "--innodb-flush-log-at-trx-commit=0"));
        if (ServerFolder.ROOT) {
            command.add("--user=mysql");
        }
        command.addAll(List.of(arguments));
        return command;
    }
}
