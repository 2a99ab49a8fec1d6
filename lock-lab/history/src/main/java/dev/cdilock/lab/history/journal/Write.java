package dev.cdilock.lab.history.journal;

/** A write that the fenced register accepted. */
public record Write(long token, long value) {}
