package dev.cdilock.sample.stock;

/** A committed order, and the stock that it left. */
public record Receipt(long orderId, int remaining) {}
