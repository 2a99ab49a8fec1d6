package dev.cdilock.internal.block;

import dev.cdilock.Lease;
import dev.cdilock.LockRequest;
import dev.cdilock.Locks;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.leader.Candidates;
import dev.cdilock.internal.once.OnceRule;
import dev.cdilock.internal.store.Names;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An engine's locks, as users get them. */
public final class BlockLocks implements Locks {
    private final Engine engine;
    private final BlockContext context;

    /** For a node whose fence, if it has one, is settled. */
    public BlockLocks(Engine engine, TransactionRule rule) {
        this(engine, rule, new OnceRule(engine, rule), rule.fences()::require, () -> {});
    }

    /**
     * @param rule null without JTA
     * @param requireFence throws an {@code IllegalStateException} that says why there is no fence, if there is none
     * @param beforeBlocking throws on a thread that must not wait for a lock
     */
    public BlockLocks(
            Engine engine,
            @Nullable TransactionRule rule,
            OnceRule once,
            Runnable requireFence,
            Runnable beforeBlocking) {
        this.engine = engine;
        Candidates candidates = new Candidates(engine.settings().grace());
        engine.stopAtShutdown(candidates);
        Flights flights = new Flights();
        engine.stopAtShutdown(flights);
        context = new BlockContext(
                engine,
                rule,
                requireFence,
                once,
                candidates,
                new Fills(engine, flights),
                new LockedViews(),
                beforeBlocking);
    }

    public static BlockLocks outsideCdi(Engine engine) {
        Runnable noFence = () -> {
            throw new IllegalStateException("fenced() needs a CDI container with JTA. Outside one, check"
                    + " lease.fencingToken() in your own transaction.");
        };
        return new BlockLocks(engine, null, new OnceRule(engine, null), noFence, () -> {});
    }

    @Override
    public LockRequest named(String... names) {
        return new BlockRequest(context, Names.of(Arrays.asList(names)), Options.DEFAULTS, Joining.DEFAULTS);
    }

    @Override
    public Lease current() {
        return engine.current();
    }
}
