package dev.cdilock.internal.engine;

import org.jspecify.annotations.Nullable;

/**
 * Where a thread that has run out of stack or heap leaves word for {@link Repairs}. It can neither call nor allocate
 * then, so it writes these fields itself.
 */
final class Damage {
    /** Some lock has an unfinished change, or some caller awaits repair. */
    volatile boolean found;

    /** The callers that await repair, linked by {@link Caller#nextToRepair}. Guarded by this object's monitor. */
    @Nullable
    Caller callers;
}
