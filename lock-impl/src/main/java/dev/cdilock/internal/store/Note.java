package dev.cdilock.internal.store;

/**
 * What a request tells people who inspect the lock. No decision depends on it.
 *
 * @param handOffs how often the grant has been passed on inside the node
 * @param behind how many more callers wait in the node with no place of their own
 */
public record Note(String method, int handOffs, int behind) {}
