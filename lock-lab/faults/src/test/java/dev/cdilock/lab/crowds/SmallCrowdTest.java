package dev.cdilock.lab.crowds;

import org.junit.jupiter.api.Tag;

/** The costs of crowds of a tenth of the full size. */
@Tag("wide")
final class SmallCrowdTest extends CrowdCosts {
    SmallCrowdTest() {
        super(10);
    }
}
