package dev.cdilock.internal.fence;

import dev.cdilock.lab.support.database.MariaDb;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** Repeatable read is MariaDB's default. */
@Tag("wide")
class MariaDbFenceTest {
    @Nested
    class AtReadCommitted extends FenceOnADatabase {
        AtReadCommitted() {
            super(MariaDb::new, false);
        }
    }

    @Nested
    class AtRepeatableRead extends FenceOnADatabase {
        AtRepeatableRead() {
            super(MariaDb::new, true);
        }
    }
}
