package dev.cdilock.internal.block;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockException;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.internal.block.Flights.Flight;
import dev.cdilock.internal.engine.Acquisition;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.engine.Hold;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.engine.lock.LocalLocks;
import dev.cdilock.internal.engine.lock.Refusals;
import dev.cdilock.internal.engine.lock.WaitLimits;
import dev.cdilock.internal.time.Scheduler;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@code fillOnce} calls after their first miss.
 *
 * <p>In each node one caller leads a flight: it waits for the lock, looks again and loads. The others follow: they wait
 * for the flight to end, look, and if the value is still missing one of them leads the next. Everyone also looks at
 * intervals, since the value may appear long before the lock is free.
 */
final class Fills {
    private static final long LOOK_EVERY = TimeUnit.MILLISECONDS.toNanos(100);

    private final Engine engine;
    private final LocalLocks locks;
    private final Flights flights;
    private final Scheduler scheduler;
    private final WaitLimits limits;

    private record Call<T>(
            List<String> names,
            Options options,
            Supplier<Optional<T>> lookup,
            Function<Hold, T> underLock,
            long start) {}

    Fills(Engine engine, Flights flights) {
        this.engine = engine;
        this.flights = flights;
        locks = engine.locks();
        scheduler = locks.scheduler;
        limits = locks.limits;
    }

    <T> T fill(List<String> names, Options options, Supplier<Optional<T>> lookup, Function<Hold, T> underLock) {
        Call<T> fill = new Call<>(names, options, lookup, underLock, scheduler.now());
        // A thread that holds one of the names must not follow a leader that waits for that name.
        boolean mustLead = names.stream().anyMatch(name -> locks.isHeldBy(name, Thread.currentThread()));
        try {
            while (true) {
                Flight own = flights.create(names);
                Flight ahead;
                try {
                    ahead = mustLead ? null : own.announce();
                    if (ahead == null) {
                        return lead(fill, own);
                    }
                } finally {
                    own.leaderHasLeft = true;
                    own.end();
                }
                Optional<T> found = follow(fill, ahead);
                if (found.isPresent()) {
                    return found.get();
                }
            }
        } catch (GaveUp gaveUp) {
            return lookup.get().orElseThrow(() -> gaveUp.refusal);
        }
    }

    private <T> T lead(Call<T> fill, Flight flight) {
        Acquisition acquisition = engine.begin(fill.names(), fill.options(), fill.start());
        Hold hold;
        try {
            while ((hold = awaitBriefly(acquisition, flight)) == null) {
                Optional<T> found = lookWhileWaiting(fill, acquisition);
                if (found.isPresent()) {
                    return found.get();
                }
            }
            // A loader that stalls past its lease must not keep this node's followers from taking over.
            hold.onLost(flight::end);
        } catch (Error error) {
            acquisition.abandon();
            throw error;
        }
        return fill.underLock().apply(hold);
    }

    private @Nullable Hold awaitBriefly(Acquisition acquisition, Flight flight) {
        try {
            Hold hold = acquisition.awaitUntil(scheduler.now() + LOOK_EVERY);
            flight.held = hold != null || acquisition.isBehindAHolder();
            return hold;
        } catch (LockBusyException busy) {
            flight.held = true;
            throw new GaveUp(busy);
        }
    }

    private static <T> Optional<T> lookWhileWaiting(Call<T> fill, Acquisition acquisition) {
        boolean stillNeeded = false;
        try {
            Optional<T> found = fill.lookup().get();
            stillNeeded = found.isEmpty();
            return found;
        } finally {
            if (!stillNeeded) {
                acquisition.abort(new CancellationException("The fill no longer needs the lock"));
            }
        }
    }

    /** Returns the value, or empty once the flight has ended without it. */
    private <T> Optional<T> follow(Call<T> fill, Flight flight) {
        String name = fill.names().get(0);
        long deadline = engine.deadline(fill.options(), fill.start());
        long lastChance = deadline + limits.answerTimeout();
        try {
            if (flight.followers.incrementAndGet() > limits.maxWaiters()) {
                throw new GaveUp(locks.overloaded(name));
            }
            while (true) {
                boolean ended =
                        flight.await(Math.min(LOOK_EVERY, (flight.held ? deadline : lastChance) - scheduler.now()));
                Optional<T> found = fill.lookup().get();
                if (found.isPresent()) {
                    return found;
                }
                if (scheduler.now() >= (flight.held && !ended ? deadline : lastChance)) {
                    throw flight.held ? Refusals.busy(name, locks.holderOf(name)) : Refusals.unavailable(name, null);
                }
                if (ended) {
                    return found;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LockInterruptedException(name);
        } finally {
            flight.followers.decrementAndGet();
        }
    }

    /** Sets a fill's own busy result apart from one that the caller's functions throw. */
    private static final class GaveUp extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final LockException refusal;

        GaveUp(LockException refusal) {
            super(null, null, false, false);
            this.refusal = refusal;
        }
    }
}
