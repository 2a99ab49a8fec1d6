package dev.cdilock.internal.store;

/**
 * What a request says of the waiters that it is for.
 *
 * @param extra how many more permits or readers to grant with it, if they are free and nobody waits for them
 * @param isTicketed whether its place keeps the instant of its arrival, so that an older request can go ahead of it
 * @param waitedMicros for how long it has waited inside its node; a new place goes ahead of younger tickets
 * @param standsMillis for how long the node's places should stand, if that is longer than usual
 */
public record Demand(int extra, boolean isTicketed, long waitedMicros, long standsMillis) {
    public static final Demand NONE = new Demand(0, false, 0, 0);
}
