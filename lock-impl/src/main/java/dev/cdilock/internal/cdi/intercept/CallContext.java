package dev.cdilock.internal.cdi.intercept;

import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.once.OnceRule;
import org.jspecify.annotations.Nullable;

/**
 * What the calls of one application's locked methods share.
 *
 * @param timerTransactions null without JTA
 */
public record CallContext(
        Engine engine, OnceRule once, Skips skips, @Nullable TimerTransactions timerTransactions) {}
