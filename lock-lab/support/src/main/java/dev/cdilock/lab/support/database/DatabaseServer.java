package dev.cdilock.lab.support.database;

import java.sql.SQLException;

/** A throw-away database. */
public interface DatabaseServer extends AutoCloseable {
    String url();

    /** Returns a query that counts the statements which wait for a locked row. */
    String waitersQuery();

    /** Has new connections wait only briefly for a row, on a database where that is not the client's choice. */
    default void shortenWaits(boolean shortened) throws SQLException {}
}
