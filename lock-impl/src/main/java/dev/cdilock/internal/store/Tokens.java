package dev.cdilock.internal.store;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** A fencing token is the store's base, shifted left to make room for the number of a local hand-off. */
public final class Tokens {
    private static final int HAND_OFF_BITS = 10;

    /** The most hand-offs that one grant has tokens for. */
    public static final int MAX_HAND_OFFS = (1 << HAND_OFF_BITS) - 1;

    private Tokens() {}

    public static long of(long base, int handOffs) {
        return base << HAND_OFF_BITS | handOffs;
    }

    /** Returns the token of a grant at this time of the store's clock. */
    public static long at(Instant time) {
        return of(ChronoUnit.MICROS.between(Instant.EPOCH, time), 0);
    }

    public static long baseOf(long token) {
        return token >>> HAND_OFF_BITS;
    }
}
