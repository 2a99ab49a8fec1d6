package dev.cdilock.internal.fence;

import dev.cdilock.lab.support.database.Postgres;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

@Tag("wide")
class PostgresFenceTest {
    @Nested
    class AtReadCommitted extends FenceOnADatabase {
        AtReadCommitted() {
            super(Postgres::new, false);
        }
    }

    @Nested
    class AtRepeatableRead extends FenceOnADatabase {
        AtRepeatableRead() {
            super(Postgres::new, true);
        }
    }
}
