package dev.cdilock.lab.crowds;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.Isolated;

/** The costs of crowds of thousands. */
@Tag("wide")
@Isolated("thousands of callers would starve the leases of other tests")
final class FullCrowdTest extends CrowdCosts {
    FullCrowdTest() {
        super(1);
    }
}
