package dev.cdilock.internal.store;

/**
 * What a request tells people who inspect the lock. No decision depends on it.
 *
 * @param thread the name of the caller's thread, or empty
 * @param handOffs how often the grant has been passed on inside the node
 * @param waitersBehind how many more callers wait in the node with no place of their own
 * @param waitedNanos for how long the oldest waiter that it speaks for has waited
 */
public record Label(String method, String thread, int handOffs, int waitersBehind, long waitedNanos) {}
