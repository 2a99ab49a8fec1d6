package dev.cdilock.internal.engine;

import dev.cdilock.HeldLease;
import java.util.List;

/** A blocking call whose thread a test plays: where the thread would park, {@link #step} returns null. */
public final class SteppedCall {
    private final Acquisition acquisition;

    public SteppedCall(Engine engine, List<String> names, Options options, Thread thread, Runnable unpark, long now) {
        acquisition = engine.begin(names, options, thread, unpark, now);
    }

    /** Downgrades without the wait for the store, which would never end on a clock that stands still. */
    public static void downgrade(HeldLease lease) {
        var unused = ((Hold) lease).startDowngrade();
    }

    public HeldLease step() {
        try {
            return acquisition.step();
        } catch (Error error) {
            acquisition.abandon();
            throw error;
        }
    }

    /** When the parked thread would wake by itself. */
    public long nextStepAt() {
        return acquisition.nextStepAt();
    }
}
