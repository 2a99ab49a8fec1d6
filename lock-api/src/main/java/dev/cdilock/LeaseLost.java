package dev.cdilock;

/**
 * The CDI event, and the {@link LockListener} notice, that a lease on this node was lost.
 *
 * @param use the call that held it
 * @param cause says which name was lost, and why
 */
public record LeaseLost(LockUse use, LockLostException cause) {}
