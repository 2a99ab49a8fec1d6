package dev.cdilock.internal.store;

/** A fencing token is the store's base, shifted left to make room for the number of a local hand-off. */
public final class Tokens {
    private static final int HAND_OFF_BITS = 10;

    /** The most hand-offs that one grant has tokens for. */
    public static final int MAX_HAND_OFFS = (1 << HAND_OFF_BITS) - 1;

    private Tokens() {}

    public static long of(long base, int handOffs) {
        return base << HAND_OFF_BITS | handOffs;
    }

    public static long baseOf(long token) {
        return token >>> HAND_OFF_BITS;
    }
}
