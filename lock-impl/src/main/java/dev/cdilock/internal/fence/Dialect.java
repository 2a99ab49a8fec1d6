package dev.cdilock.internal.fence;

import java.sql.Connection;
import java.sql.SQLException;

/** Where the databases differ. */
enum Dialect {
    /** A failed statement would end the whole transaction, so an insert must not fail on a duplicate. */
    POSTGRESQL(" ON CONFLICT (name_hash) DO NOTHING", " FOR SHARE"),
    MARIADB(" ON DUPLICATE KEY UPDATE token = GREATEST(token, VALUES(token))", " LOCK IN SHARE MODE"),
    H2("", " FOR UPDATE"),
    OTHER("", " FOR UPDATE");

    /** What follows an insert whose row may exist. */
    final String onDuplicate;

    /** What follows a query that must see the latest commit, or fail, whatever the transaction's snapshot is. */
    final String latest;

    Dialect(String onDuplicate, String latest) {
        this.onDuplicate = onDuplicate;
        this.latest = latest;
    }

    static Dialect of(Connection connection) throws SQLException {
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> POSTGRESQL;
            case "MariaDB", "MySQL" -> MARIADB;
            case "H2" -> H2;
            default -> OTHER;
        };
    }
}
