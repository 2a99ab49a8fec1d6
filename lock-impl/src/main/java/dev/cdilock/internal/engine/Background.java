package dev.cdilock.internal.engine;

/** Work on top of the engine that shutdown must end, as it would not end unasked: leaders, and fills' followers. */
public interface Background {
    /** Asks it all to end, and does not wait. It may be called more than once. */
    void stop();

    /** Counts what has not ended. */
    int size();
}
