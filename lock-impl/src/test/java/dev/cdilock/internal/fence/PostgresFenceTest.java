package dev.cdilock.internal.fence;

import dev.cdilock.lab.support.database.Postgres;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

@Tag("wide")
class PostgresFenceTest {
    @Nested
    class AtReadCommitted extends MarksOnADatabase {
        AtReadCommitted() {
            super(Postgres::new, false);
        }
    }

    @Nested
    class AtRepeatableRead extends MarksOnADatabase {
        AtRepeatableRead() {
            super(Postgres::new, true);
        }
    }
}
