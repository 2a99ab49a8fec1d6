package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Refusal;

/** What the store said to one request. */
sealed interface Answer {
    record Granted(long tokenBase, int take) implements Answer {}

    record Refused(Refusal refusal) implements Answer {}

    /** To a renewal or a release. */
    record Found(boolean wasHeld) implements Answer {}

    record Failed(Failure failure) implements Answer {}
}
