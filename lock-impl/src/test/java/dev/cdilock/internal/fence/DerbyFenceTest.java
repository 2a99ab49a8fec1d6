package dev.cdilock.internal.fence;

import dev.cdilock.lab.support.database.Derby;
import org.junit.jupiter.api.Tag;

@Tag("wide")
class DerbyFenceTest extends MarksOnADatabase {
    DerbyFenceTest() {
        super(Derby::new, false);
    }
}
