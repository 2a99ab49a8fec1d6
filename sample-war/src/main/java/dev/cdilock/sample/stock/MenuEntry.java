package dev.cdilock.sample.stock;

/** A dish as the database has it. {@code sold} sums its order rows. */
public record MenuEntry(long id, String name, int stock, long sold) {}
