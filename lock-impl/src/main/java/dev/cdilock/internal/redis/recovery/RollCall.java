package dev.cdilock.internal.redis.recovery;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.time.Scheduler;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import redis.clients.jedis.HostAndPort;

/** Keeps this node on one primary's {@link Roster}, and learns when that primary's window closes or its record is gone. */
public final class RollCall {
    private static final long PERIOD = TimeUnit.MILLISECONDS.toNanos(500);

    private final HostAndPort address;
    private final Roster roster;
    private final Limits limits;
    private final Scheduler scheduler;
    private final Function<Call, Outbox> queue;
    private final Consumer<Window> onGone;
    private long ranAt;

    public RollCall(
            HostAndPort address,
            Roster roster,
            Limits limits,
            Scheduler scheduler,
            Function<Call, Outbox> queue,
            Consumer<Window> onGone) {
        this.address = address;
        this.roster = roster;
        this.limits = limits;
        this.scheduler = scheduler;
        this.queue = queue;
        this.onGone = onGone;
    }

    /** For the timer thread. */
    public void runIfDue(Window window, long now) {
        if (window.isOpen(now) || now - ranAt >= PERIOD) {
            ranAt = now;
            var unused = run(window, now);
        }
    }

    public Call run(Window window, long now) {
        Call call = new Call(
                roster.rollCall(address, window, now),
                limits.timeoutMillis() / 2,
                reply -> answered(window, reply, now),
                failure -> {
                    if (Errors.isAboutAMovingSlot(failure.cause())) {
                        onGone.accept(window);
                    }
                });
        queue.apply(call).send();
        return call;
    }

    private void answered(Window window, Object reply, long askedAt) {
        if (reply instanceof List<?> roll) {
            roster.read(address, roll, scheduler.now());
            window.update(roll, askedAt);
        } else {
            onGone.accept(window);
        }
    }
}
