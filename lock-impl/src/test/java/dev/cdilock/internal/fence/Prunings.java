package dev.cdilock.internal.fence;

import java.sql.SQLException;
import javax.sql.DataSource;

/** Prunes as a node does, below a floor of the test's choice. */
final class Prunings {
    private Prunings() {}

    static void run(DataSource source, long floor) throws SQLException {
        new Pruning(new FenceDatabase(() -> source, null, null, 10), floor, () -> false).run();
    }
}
