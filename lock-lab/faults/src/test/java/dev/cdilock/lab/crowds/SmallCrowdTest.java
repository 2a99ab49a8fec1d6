package dev.cdilock.lab.crowds;

/** The costs of crowds of a tenth of the full size. */
final class SmallCrowdTest extends CrowdCosts {
    SmallCrowdTest() {
        super(10);
    }
}
