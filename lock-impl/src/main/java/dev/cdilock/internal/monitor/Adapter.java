package dev.cdilock.internal.monitor;

import dev.cdilock.LockListener;
import dev.cdilock.LockSettings;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** A bean that connects a node to one of the container's optional APIs. The methods are first called in this order. */
public interface Adapter {
    /** Returns a listener for the node, or nothing if the container has no bean to report to. */
    default Optional<LockListener> listener() {
        return Optional.empty();
    }

    /** Calls under this template may come. It can be told more than once, and also after the start. */
    default void expect(String template) {}

    /** The node has started; the suppliers tell, with no I/O, whether Redis answers it and whether it refuses writes. */
    default void started(LockSettings settings, BooleanSupplier reachable, BooleanSupplier refusesWrites) {}

    /** Called for each locked method that skips its body, after the listener has heard of the refusal. */
    default void skipped(String template, Outcome outcome) {}

    /** The node has stopped. The container's contexts may be gone. */
    default void stopped() {}
}
