package dev.cdilock.internal.fence;

/** A lock's name and a fencing token of it. */
record NameToken(String name, long token) {}
