package dev.cdilock.lab.support.database;

import java.io.IOException;
import java.util.List;

/** The MySQL that {@code MYSQL_SERVER} names, on 127.0.0.1. It keeps its user, in whose home it may be installed. */
public final class MySql extends MySqlFamily {
    private static final String SMALL_LOG = "--innodb-redo-log-capacity=8M";

    public MySql() throws IOException {
        super(
                "mysql",
                System.getProperty("user.name"),
                List.of(server(), "--initialize-insecure", SMALL_LOG),
                List.of(server(), "--mysqlx=OFF", "--skip-log-bin", SMALL_LOG));
    }

    /** Inside Payara, the driver's TLS handshake with this server fails. */
    @Override
    public String url() {
        return super.url() + "&sslMode=DISABLED&allowPublicKeyRetrieval=true";
    }

    @Override
    public String waitersQuery() {
        return "SELECT COUNT(*) FROM performance_schema.data_lock_waits";
    }

    private static String server() throws IOException {
        return ServerFolder.program(System.getenv("MYSQL_SERVER"), "Set MYSQL_SERVER to the path of MySQL's mysqld");
    }
}
