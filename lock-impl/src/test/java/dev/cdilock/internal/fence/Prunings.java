package dev.cdilock.internal.fence;

import java.sql.SQLException;
import javax.sql.DataSource;

/** Prunes as a node does, below a floor of the test's choice. */
final class Prunings {
    private Prunings() {}

    static void ofMarks(DataSource source, long now) throws SQLException {
        new Pruning(new FenceDatabase(Table.ONCE, () -> source, null, null, 10), now, () -> false).run();
    }

    static void run(DataSource source, long floor) throws SQLException {
        new Pruning(new FenceDatabase(Table.FENCE, () -> source, null, null, 10), floor, () -> false).run();
    }
}
