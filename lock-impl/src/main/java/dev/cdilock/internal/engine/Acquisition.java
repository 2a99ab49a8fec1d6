package dev.cdilock.internal.engine;

import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Terms;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One call's way to all of its names: in sorted order, under one deadline, all or nothing. Blocking, asynchronous and
 * filling callers all drive it with {@link #step}, from one thread at a time.
 */
final class Acquisition {
    private static final long STAY_AWAKE = TimeUnit.MICROSECONDS.toNanos(50);

    private final Engine engine;
    private final List<String> names;
    private final Options options;
    private final Terms terms;
    private final @Nullable Thread thread;
    private final Runnable wake;
    private final long start;
    private final long deadline;
    private final Events.Call call;

    private Hold hold;
    private @Nullable Waiter waiter;
    private boolean overdue;

    /** The {@code wake} task says that it is time for another step; it runs under a monitor and must not block. */
    Acquisition(
            Engine engine, List<String> names, Options options, @Nullable Thread thread, Runnable wake, long start) {
        this.engine = engine;
        this.names = names;
        this.options = options;
        this.thread = thread;
        this.wake = wake;
        this.start = start;
        terms = options.terms(engine.settings.lease());
        deadline = engine.deadline(options, start);
        call = engine.events.call(engine, names, options, thread != null);
        hold = new Hold(engine, names, options, thread, call);
        call.waiting();
    }

    static Acquisition onThisThread(Engine engine, List<String> names, Options options) {
        return onThisThread(engine, names, options, engine.scheduler.now());
    }

    static Acquisition onThisThread(Engine engine, List<String> names, Options options, long start) {
        Thread thread = Thread.currentThread();
        Runnable wake = () -> {
            if (!thread.equals(Thread.currentThread())) {
                LockSupport.unpark(thread);
            }
        };
        return new Acquisition(engine, names, options, thread, wake, start);
    }

    /** Blocks until the call has all its names, or throws with nothing held. */
    Hold await() {
        Hold held = null;
        while (held == null) {
            held = awaitUntil(Long.MAX_VALUE);
        }
        return held;
    }

    /** Like {@link #await}, but returns null at the instant, keeping the call's place. */
    @Nullable
    Hold awaitUntil(long instant) {
        while (true) {
            Hold held = step();
            if (held != null) {
                return held;
            }
            long now = engine.scheduler.now();
            if (now >= instant) {
                return null;
            }
            Waiter current = waiter;
            if (current != null) {
                pause(current, Math.min(instant, nextStepAt()), now);
            }
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // the holder may need this core; nothing but speed depends on the yield
    private void pause(Waiter current, long until, long now) {
        if (current.takeUpNext()) {
            while (!current.isSettled() && engine.scheduler.now() < now + STAY_AWAKE) {
                Thread.yield();
            }
        } else if (!current.isSettled()) {
            LockSupport.parkNanos(this, until - now);
        }
    }

    /** Goes as far as it can. Returns null if it must wait for {@code wake} or {@link #nextStepAt}. */
    @Nullable
    Hold step() {
        try {
            while (true) {
                while (hold.size() < names.size()) {
                    if (!takeNext(names.get(hold.size()))) {
                        return null;
                    }
                }
                String lapsed = hold.open();
                if (lapsed == null) {
                    break;
                }
                startOver(lapsed);
            }
        } catch (RuntimeException refusal) {
            abort(refusal);
            throw refusal;
        } catch (Error e) {
            abort(new IllegalStateException("The acquire failed", e));
            throw e;
        }
        call.granted(hold.openedAt() - start);
        return hold;
    }

    private boolean takeNext(String name) {
        Waiter current = waiter;
        if (current == null) {
            // A re-entry does not wait, so there is nothing to interrupt.
            if (isInterrupted() && !engine.heldByThisThread(name)) {
                throw new LockInterruptedException(name);
            }
            current = new Waiter(hold, terms, deadline, wake);
            waiter = current;
            send(Line.join(engine, name, current));
        }
        if (!current.isSettled()) {
            if (isInterrupted()) {
                throw new LockInterruptedException(name);
            }
            expireIfDue(current);
        }
        RuntimeException refusal = current.refusal();
        if (refusal != null) {
            // It was made on whichever thread settled the wait.
            refusal.fillInStackTrace();
            throw refusal;
        }
        return collect(current);
    }

    private void send(@Nullable Outbox outbox) {
        if (outbox != null && thread != null) {
            outbox.sendWithin(deadline + engine.patience - engine.scheduler.now());
        } else if (outbox != null) {
            outbox.send();
        }
    }

    private boolean isInterrupted() {
        return thread != null && thread.isInterrupted();
    }

    private void expireIfDue(Waiter current) {
        Contender contender = current.contender;
        if (contender != null && engine.scheduler.now() >= deadline) {
            overdue = true;
            contender.line.update(() -> contender.expire(current));
        }
    }

    private boolean collect(Waiter current) {
        Grant grant = current.grant();
        if (grant == null) {
            return false;
        }
        hold.add(grant, current.token());
        waiter = null;
        overdue = false;
        return true;
    }

    /** A name lapsed before the caller had it, during a pause or the wait for a later name. No body starts on that. */
    private void startOver(String lapsed) {
        if (engine.scheduler.now() >= deadline + engine.patience) {
            throw new LockUnavailableException(lapsed, "its lease ran out before the caller could start", null);
        }
        hold.discard(0);
        hold = new Hold(engine, names, options, thread, call);
    }

    /** Tells whether someone else is known to hold the name that this call waits for. */
    boolean isBehindAHolder() {
        Contender contender = waiter == null ? null : waiter.contender;
        if (contender == null) {
            return false;
        }
        synchronized (contender.line) {
            return contender.knowsAHolder();
        }
    }

    long nextStepAt() {
        return overdue ? deadline + engine.patience : deadline;
    }

    /** Leaves the queue and gives back whatever has been granted so far. */
    void abort(RuntimeException why) {
        Waiter current = waiter;
        if (current != null) {
            Contender contender = current.contender;
            if (contender != null) {
                contender.line.update(() -> contender.remove(current));
            }
            collect(current);
            waiter = null;
        }
        long now = engine.scheduler.now();
        hold.discard(thread == null ? 0 : Math.min(deadline, now) + engine.patience - now);
        call.refused(now - start, why);
    }
}
