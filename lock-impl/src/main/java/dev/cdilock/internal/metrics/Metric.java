package dev.cdilock.internal.metrics;

import java.util.Locale;

/** The library's metrics, which have these names in every back end. */
public enum Metric {
    WAIT("Time spent asking for a lock"),
    HOLD("Time from grant to release"),
    OUTCOMES("Ended waits and lost leases"),
    SKIPS("Calls that returned without running their body"),
    HELD("Leases open on this node"),
    LEADER("1 while this node leads the name"),
    WAITING("Callers waiting on this node"),
    BLOCK_WAIT("Time that a block spent asking for a lock"),
    BLOCK_HOLD("Time from a block's grant to its release"),
    BLOCK_OUTCOMES("Ended waits and lost leases of a block"),
    BLOCK_HELD("Leases of a block open on this node"),
    BLOCK_WAITING("Callers of a block waiting on this node");

    private final String description;

    Metric(String description) {
        this.description = description;
    }

    public String fullName() {
        return "cdilock." + name().toLowerCase(Locale.ROOT).replace('_', '.');
    }

    public String description() {
        return description;
    }
}
