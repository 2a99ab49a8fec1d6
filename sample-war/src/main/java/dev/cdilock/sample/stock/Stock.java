package dev.cdilock.sample.stock;

/** A stock level and where it was read: {@code "cache"} or {@code "database"}. */
public record Stock(long dishId, int stock, String source) {}
