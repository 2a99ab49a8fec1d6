package dev.cdilock.launcher;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;
import org.h2.tools.Server;

/** An in-memory database in this JVM, served on 127.0.0.1. Its password is random, since an H2 login can run code. */
public final class H2Server implements AutoCloseable {
    static {
        System.setProperty("h2.bindAddress", "127.0.0.1");
    }

    private final String name = "mem:dishes-" + UUID.randomUUID();
    private final String login = ";USER=sample;PASSWORD=" + UUID.randomUUID();
    private final Connection keepsItOpen;
    private final Server server;

    public H2Server() throws SQLException {
        // By default a statement waits only 2 s for a row that a stalled holder has locked.
        String settings = ";DB_CLOSE_ON_EXIT=FALSE;DEFAULT_LOCK_TIMEOUT=60000";
        keepsItOpen = DriverManager.getConnection("jdbc:h2:" + name + login + settings);
        server = Server.createTcpServer("-tcpPort", "0").start();
    }

    public String url() {
        return "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/" + name + login;
    }

    @Override
    public void close() throws SQLException {
        server.stop();
        keepsItOpen.close();
    }
}
