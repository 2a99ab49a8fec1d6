package dev.cdilock.internal.fence;

import java.sql.Connection;
import java.sql.SQLException;

/** Where the databases differ. Any database takes the statements of {@link #OTHER}. */
enum Dialect {
    /** A failed statement ends the whole transaction. */
    POSTGRESQL,
    /** MariaDB too. */
    MYSQL,
    /** A new table shows before its key is built, and a transaction that reads it then cannot find its rows later. */
    H2,
    ORACLE,
    OTHER;

    static Dialect of(Connection connection) throws SQLException {
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> POSTGRESQL;
            case "MariaDB", "MySQL" -> MYSQL;
            case "H2" -> H2;
            case "Oracle" -> ORACLE;
            default -> OTHER;
        };
    }
}
