package dev.cdilock.internal.store;

/**
 * What a request tells people who inspect the lock. No decision depends on it.
 *
 * @param handOffs how often the grant has been passed on inside the node
 * @param waitersBehind how many more callers wait in the node with no place of their own
 */
public record Label(String method, int handOffs, int waitersBehind) {}
