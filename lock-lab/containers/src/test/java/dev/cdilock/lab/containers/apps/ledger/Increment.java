package dev.cdilock.lab.containers.apps.ledger;

/** A request to add one to a counter, perhaps taking longer over it than the transaction allows. */
public record Increment(String id, boolean locked, boolean outlastsTransaction) {}
