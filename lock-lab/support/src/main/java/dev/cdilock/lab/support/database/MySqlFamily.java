package dev.cdilock.lab.support.database;

import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** What MariaDB and MySQL have in common: their options, and a database {@code shop} on 127.0.0.1. */
abstract class MySqlFamily implements DatabaseServer {
    private final String scheme;
    private final String systemUser;
    private final ServerFolder folder;
    private final int port = Ports.free();
    private final String password = UUID.randomUUID().toString();
    private final ChildProcess server;

    /** {@code install} makes the data folder and {@code serve} runs on it. Each is a program and its own options. */
    MySqlFamily(String scheme, String systemUser, List<String> install, List<String> serve) throws IOException {
        this.scheme = scheme;
        this.systemUser = systemUser;
        folder = new ServerFolder(systemUser);
        folder.run(command(install));
        Path setUp = Files.writeString(folder.path.resolve("set-up.sql"), """
                CREATE DATABASE shop;
                CREATE USER test@'127.0.0.1' IDENTIFIED BY '%s';
                GRANT ALL ON *.* TO test@'127.0.0.1' WITH GRANT OPTION;
                """.formatted(password));
        server = folder.serve(
                command(
                        serve,
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--socket=" + folder.path.resolve("socket"),
                        "--skip-name-resolve",
                        "--init-file=" + setUp),
                "ready for connections");
    }

    @Override
    public String url() {
        return "jdbc:" + scheme + "://127.0.0.1:" + port + "/shop?user=test&password=" + password;
    }

    @Override
    public void close() throws IOException {
        server.close();
        folder.close();
    }

    private List<String> command(List<String> program, String... arguments) {
        List<String> command = new ArrayList<>(program);
        command.addAll(
                1,
                List.of(
                        "--no-defaults",
                        "--datadir=" + folder.path.resolve("data"),
                        "--innodb-flush-log-at-trx-commit=0"));
        if (ServerFolder.ROOT) {
            command.add("--user=" + systemUser);
        }
        command.addAll(List.of(arguments));
        return command;
    }
}
