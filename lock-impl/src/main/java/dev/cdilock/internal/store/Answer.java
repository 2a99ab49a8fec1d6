package dev.cdilock.internal.store;

/** What the store says to one request. */
public sealed interface Answer permits Answer.Granted, Refusal, Answer.Skipped, Answer.Found, Failure {
    /** {@code take} is what was asked for, and as much of the extra as was free. */
    record Granted(long tokenBase, int take) implements Answer {}

    /** The store did not look at the request, since it did not grant the one before it. */
    record Skipped() implements Answer {}

    /** To a renewal or a release. */
    record Found(boolean wasHeld) implements Answer {}

    default boolean saysHeld() {
        return this instanceof Found found && found.wasHeld();
    }
}
