package dev.cdilock.internal.fence;

import dev.cdilock.lab.support.database.MariaDb;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** Repeatable read is MariaDB's default. */
@Tag("wide")
class MariaDbFenceTest {
    @Nested
    class AtReadCommitted extends MarksOnADatabase {
        AtReadCommitted() {
            super(MariaDb::new, false);
        }
    }

    @Nested
    class AtRepeatableRead extends MarksOnADatabase {
        AtRepeatableRead() {
            super(MariaDb::new, true);
        }
    }
}
