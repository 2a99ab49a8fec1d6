package dev.cdilock.bench;

/** What a run can be asked for. */
enum Part {
    LOOPBACK,
    DELAYED,
    ANNOTATION,
    FENCE,
    ONCE,
    LEASES,
    NODES,
    FOOTPRINT,
    CROWD
}
