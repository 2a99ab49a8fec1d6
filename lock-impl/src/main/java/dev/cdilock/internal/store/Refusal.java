package dev.cdilock.internal.store;

/**
 * The answer to a request that was not granted.
 *
 * @param expiresInMillis when the first holder expires unless it renews
 * @param holder describes a holder, for people
 * @param newPlace whether the id had no place in the queue before
 * @param offeredId another id of this node that has an offer standing, or empty
 */
public record Refusal(long expiresInMillis, String holder, boolean newPlace, String offeredId) implements Answer {}
