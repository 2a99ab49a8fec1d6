package dev.cdilock.internal.block;

import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.leader.Candidates;
import dev.cdilock.internal.once.OnceRule;
import org.jspecify.annotations.Nullable;

/**
 * What all requests of one node share.
 *
 * @param rule null without JTA
 * @param requireFence throws if the application has none
 * @param beforeBlocking throws on a thread that must not wait for a lock
 */
record BlockContext(
        Engine engine,
        @Nullable TransactionRule rule,
        Runnable requireFence,
        OnceRule once,
        Candidates candidates,
        Fills fills,
        LockedViews lockedViews,
        Runnable beforeBlocking) {}
