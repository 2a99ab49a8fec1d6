package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.database.DatabaseServer;
import dev.cdilock.lab.support.database.H2Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;

/** An in-memory H2 that other processes reach on 127.0.0.1. */
final class H2Server implements DatabaseServer {
    /** With its cache of results, the H2 2.2 that the servers ship now and then reads a row as it was before a commit. */
    private static final String EXACT = ";OPTIMIZE_REUSE_RESULTS=0";

    private final String name = "mem:" + UUID.randomUUID();
    private final String password = UUID.randomUUID().toString();
    private final Connection keepsItOpen;
    private final org.h2.tools.Server server;

    H2Server() throws SQLException {
        System.setProperty("h2.bindAddress", "127.0.0.1");
        keepsItOpen = DriverManager.getConnection(
                "jdbc:h2:" + name + EXACT + ";DEFAULT_LOCK_TIMEOUT=60000", "test", password);
        server = org.h2.tools.Server.createTcpServer("-tcpPort", "0").start();
    }

    @Override
    public String url() {
        return "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/" + name + "?user=test&password=" + password;
    }

    @Override
    public String waitersQuery() {
        return H2Database.WAITERS;
    }

    @Override
    public void close() throws SQLException {
        server.stop();
        keepsItOpen.close();
    }
}
