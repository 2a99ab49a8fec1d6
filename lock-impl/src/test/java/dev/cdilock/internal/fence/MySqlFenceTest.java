package dev.cdilock.internal.fence;

import dev.cdilock.lab.support.database.MySql;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** Repeatable read is MySQL's default. */
@Tag("wide")
class MySqlFenceTest {
    @Nested
    class AtReadCommitted extends MarksOnADatabase {
        AtReadCommitted() {
            super(MySql::new, false);
        }
    }

    @Nested
    class AtRepeatableRead extends MarksOnADatabase {
        AtRepeatableRead() {
            super(MySql::new, true);
        }
    }
}
