package dev.cdilock.internal.engine;

import java.lang.invoke.MethodHandles;
import java.util.List;

/**
 * Initializes the engine's classes before any call needs them. A class whose initializer first ran on a full stack or
 * heap would be unusable until the JVM ends.
 */
final class EngineClasses {
    /** {@code ArchitectureTest} checks that no class with an initializer is missing. */
    static final List<Class<?>> WITH_INITIALIZERS = List.of(
            Acquisition.class,
            Backoff.class,
            Bid.class,
            Caller.class,
            Cleanup.class,
            Events.class,
            Fills.class,
            Lifecycle.class,
            LocalQueue.class,
            Options.class,
            Ownership.class,
            Release.class,
            Repairs.class,
            Validity.class,
            Waiter.class);

    private EngineClasses() {}

    static void initialize() {
        try {
            for (Class<?> type : WITH_INITIALIZERS) {
                MethodHandles.lookup().ensureInitialized(type);
            }
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("The engine cannot reach its own classes", impossible);
        }
    }
}
