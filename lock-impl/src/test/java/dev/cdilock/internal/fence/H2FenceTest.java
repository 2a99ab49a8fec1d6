package dev.cdilock.internal.fence;

import dev.cdilock.lab.support.database.H2Database;
import org.junit.jupiter.api.Nested;

class H2FenceTest {
    @Nested
    class AtReadCommitted extends MarksOnADatabase {
        AtReadCommitted() {
            super(H2Database::new, false);
        }
    }

    @Nested
    class AtRepeatableRead extends MarksOnADatabase {
        AtRepeatableRead() {
            super(H2Database::new, true);
        }
    }
}
