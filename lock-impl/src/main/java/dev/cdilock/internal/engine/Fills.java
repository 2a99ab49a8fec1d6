package dev.cdilock.internal.engine;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockException;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.internal.engine.Flights.Flight;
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

    private final Acquisitions acquisitions;
    private final LocalLocks locks;
    private final Flights flights;
    private final Scheduler scheduler;
    private final WaitLimits limits;

    private record Fill<T>(
            List<String> names,
            Options options,
            Supplier<Optional<T>> lookup,
            Function<Hold, T> underLock,
            long start) {}

    Fills(Acquisitions acquisitions, LocalLocks locks, Flights flights, Scheduler scheduler, WaitLimits limits) {
        this.acquisitions = acquisitions;
        this.locks = locks;
        this.flights = flights;
        this.scheduler = scheduler;
        this.limits = limits;
    }

    <T> T fill(List<String> names, Options options, Supplier<Optional<T>> lookup, Function<Hold, T> underLock) {
        Fill<T> fill = new Fill<>(names, options, lookup, underLock, scheduler.now());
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

    private <T> T lead(Fill<T> fill, Flight flight) {
        Acquisition acquisition = acquisitions.onThisThread(fill.names(), fill.options(), fill.start());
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

    private static <T> Optional<T> lookWhileWaiting(Fill<T> fill, Acquisition acquisition) {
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
    private <T> Optional<T> follow(Fill<T> fill, Flight flight) {
        String name = fill.names().get(0);
        long deadline = limits.deadline(fill.options(), fill.start());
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
