package dev.cdilock.internal.engine.lock;

/** A waiter, and the lock that has settled or queued it. */
public record Wait(LocalLock lock, Waiter waiter) {}
