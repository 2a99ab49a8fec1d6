package dev.cdilock.lab.support.database;

import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/**
 * Debian's PgBouncer in transaction mode on 127.0.0.1, before a PostgreSQL of its own. Successive transactions of a
 * client take turns among the server's sessions, so nothing that a session keeps can be relied on.
 */
public final class PgBouncer implements DatabaseServer {
    private final String program = ServerFolder.program("/usr/sbin/pgbouncer", "Install Debian's pgbouncer");
    private final Postgres behind = new Postgres();
    private final URI direct = URI.create(behind.url().substring("jdbc:".length()));
    private final ServerFolder folder = new ServerFolder("postgres");
    private final int port = Ports.free();
    private ChildProcess bouncer;

    public PgBouncer() throws IOException {
        String password = direct.getQuery().replaceFirst(".*password=", "");
        Files.writeString(folder.path.resolve("users"), "\"test\" \"" + password + "\"\n");
        Files.writeString(folder.path.resolve("pgbouncer.ini"), """
                [databases]
                * = host=127.0.0.1 port=%d
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = plain
                auth_file = users
                pool_mode = transaction
                server_round_robin = 1
                ignore_startup_parameters = extra_float_digits
                """.formatted(direct.getPort(), port));
        start();
    }

    /** Before its version 1.21, PgBouncer cannot follow statements that the driver prepares on the server. */
    @Override
    public String url() {
        return behind.url().replace(":" + direct.getPort() + "/", ":" + port + "/") + "&prepareThreshold=0";
    }

    @Override
    public String waitersQuery() {
        return behind.waitersQuery();
    }

    /** Listens again, after {@link #stop}. */
    public void start() throws IOException {
        List<String> command = new ArrayList<>(List.of(program, "pgbouncer.ini"));
        if (ServerFolder.ROOT) {
            command.add(1, "--user=postgres");
        }
        bouncer = folder.serve(command, "process up");
    }

    /** Leaves clients with a database that is down. */
    public void stop() {
        bouncer.close();
    }

    @Override
    public void close() throws IOException {
        stop();
        folder.close();
        behind.close();
    }
}
