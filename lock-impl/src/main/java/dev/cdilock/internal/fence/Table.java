package dev.cdilock.internal.fence;

import java.util.Collections;

/** The library's tables. In each, a row has a name's hash and a number, and is pruned once that number is low enough. */
enum Table {
    FENCE("cdilock_fence", "token", true, false),
    /** The number is an instant, in milliseconds since 1970. The name is for people. */
    ONCE("cdilock_once", "expires_at", false, true);

    static final int LONGEST_NAME = 255;

    /** Whether it has a row below whose number all others may have been pruned. */
    final boolean hasFloor;

    final boolean hasName;
    final String update;
    final String insert;
    private final String sqlName;
    private final String number;
    private final String selectOne;

    Table(String sqlName, String number, boolean hasFloor, boolean hasName) {
        this.sqlName = sqlName;
        this.number = number;
        this.hasFloor = hasFloor;
        this.hasName = hasName;
        selectOne = "SELECT name_hash, " + number + " FROM " + sqlName + " WHERE name_hash = ?";
        update = "UPDATE " + sqlName + " SET " + number + " = ? WHERE name_hash = ? AND " + number + " = ?";
        insert = "INSERT INTO " + sqlName + " (name_hash, " + number
                + (hasName ? ", name) VALUES (?, ?, ?)" : ") VALUES (?, ?)");
    }

    /** For IN, PostgreSQL would scan a table that is still small, and keep that plan while the table grows. */
    String select(int keys) {
        return String.join(" UNION ALL ", Collections.nCopies(keys, selectOne));
    }

    String create(Dialect dialect) {
        return createAs(sqlName, dialect);
    }

    String createAs(String name, Dialect dialect) {
        return "CREATE TABLE " + name + " (name_hash CHAR(64) NOT NULL PRIMARY KEY, " + number + " "
                + (dialect == Dialect.ORACLE ? "NUMBER(19)" : "BIGINT") + " NOT NULL"
                + (hasName ? ", name VARCHAR(" + LONGEST_NAME + "))" : ")");
    }

    /** The end of a statement about the rows whose number is below its first parameter. */
    String oldRows() {
        return " FROM " + sqlName + " WHERE " + number + " < ?";
    }

    @Override
    public String toString() {
        return sqlName;
    }
}
