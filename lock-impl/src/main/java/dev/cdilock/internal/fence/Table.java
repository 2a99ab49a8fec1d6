package dev.cdilock.internal.fence;

/** The library's tables. In each, a row has a name's hash and a number, and is pruned once that number is low enough. */
enum Table {
    FENCE("cdilock_fence", "token", ""),
    /** The number is an instant, in milliseconds since 1970. The name is for people. */
    ONCE("cdilock_once", "expires_at", ", name VARCHAR(" + Table.LONGEST_NAME + ")");

    static final int LONGEST_NAME = 255;

    private final String sqlName;
    private final String number;
    private final String otherColumns;
    final String select;
    final String update;
    final String insert;

    Table(String sqlName, String number, String otherColumns) {
        this.sqlName = sqlName;
        this.number = number;
        this.otherColumns = otherColumns;
        String selectOne = "SELECT name_hash, " + number + " FROM " + sqlName + " WHERE name_hash = ?";
        // For IN, PostgreSQL would scan a table that is still small, and keep that plan while the table grows.
        select = selectOne + " UNION ALL " + selectOne;
        update = "UPDATE " + sqlName + " SET " + number + " = ? WHERE name_hash = ? AND " + number + " = ?";
        insert = "INSERT INTO " + sqlName + " (name_hash, " + number
                + (otherColumns.isEmpty() ? ") VALUES (?, ?)" : ", name) VALUES (?, ?, ?)");
    }

    String create(Dialect dialect) {
        return "CREATE TABLE " + sqlName + " (name_hash CHAR(64) NOT NULL PRIMARY KEY, " + number + " "
                + (dialect == Dialect.ORACLE ? "NUMBER(19)" : "BIGINT") + " NOT NULL" + otherColumns + ")";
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
