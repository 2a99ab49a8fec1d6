package dev.cdilock.lab.history.check;

/**
 * One moment on both clocks.
 *
 * @param nanos {@link System#nanoTime}, to compare with the times of grants
 * @param micros the wall clock, to compare with tokens
 */
public record Moment(long nanos, long micros) {}
