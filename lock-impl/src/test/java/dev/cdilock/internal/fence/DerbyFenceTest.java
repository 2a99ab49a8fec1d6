package dev.cdilock.internal.fence;

import dev.cdilock.lab.support.database.Derby;
import org.junit.jupiter.api.Tag;

@Tag("wide")
class DerbyFenceTest extends FenceOnADatabase {
    DerbyFenceTest() {
        super(Derby::new, false);
    }
}
