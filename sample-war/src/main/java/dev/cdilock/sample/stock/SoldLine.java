package dev.cdilock.sample.stock;

/** The receipt for one line of a {@link Basket}. */
public record SoldLine(long dishId, long orderId, int remaining) {}
