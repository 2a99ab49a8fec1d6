package dev.cdilock.internal.engine;

import dev.cdilock.Lease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockException;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockUnavailableException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One {@code fillOnce} call after its first miss.
 *
 * <p>In each node one caller leads a flight: it waits for the lock, looks again and loads. The others follow: they wait
 * for the flight to end, look, and if the value is still missing one of them leads the next. Everyone also looks at
 * intervals, since the value may appear long before the lock is free.
 */
final class Fill<T> {
    private static final long LOOK_EVERY = TimeUnit.MILLISECONDS.toNanos(100);

    private final Engine engine;
    private final List<String> names;
    private final Options options;
    private final Supplier<Optional<T>> lookup;
    private final Function<Lease, T> loadAndStore;
    private final long start;
    private final long deadline;

    Fill(
            Engine engine,
            List<String> names,
            Options options,
            Supplier<Optional<T>> lookup,
            Function<Lease, T> loadAndStore) {
        this.engine = engine;
        this.names = names;
        this.options = options;
        this.lookup = lookup;
        this.loadAndStore = loadAndStore;
        start = engine.scheduler.now();
        deadline = engine.deadline(options, start);
    }

    T run() {
        try {
            // A thread that holds one of the names must not follow a leader that waits for that name.
            if (names.stream().anyMatch(engine::heldByThisThread)) {
                return lead(new Flight(engine, names));
            }
            while (true) {
                Flight own = new Flight(engine, names);
                Flight ahead = engine.flights.putIfAbsent(names, own);
                if (ahead == null) {
                    return lead(own);
                }
                Optional<T> found = follow(ahead);
                if (found.isPresent()) {
                    return found.get();
                }
            }
        } catch (GaveUp gaveUp) {
            return lookup.get().orElseThrow(() -> gaveUp.refusal);
        }
    }

    private T lead(Flight flight) {
        try {
            Acquisition acquisition = Acquisition.onThisThread(engine, names, options, start);
            Hold hold;
            while ((hold = awaitBriefly(acquisition, flight)) == null) {
                Optional<T> found = lookWhileWaiting(acquisition);
                if (found.isPresent()) {
                    return found.get();
                }
            }
            return load(hold, flight);
        } finally {
            flight.end();
        }
    }

    private @Nullable Hold awaitBriefly(Acquisition acquisition, Flight flight) {
        try {
            Hold hold = acquisition.awaitUntil(engine.scheduler.now() + LOOK_EVERY);
            flight.held = hold != null || acquisition.isBehindAHolder();
            return hold;
        } catch (LockBusyException busy) {
            flight.held = true;
            throw new GaveUp(busy);
        }
    }

    private Optional<T> lookWhileWaiting(Acquisition acquisition) {
        boolean stillNeeded = false;
        try {
            Optional<T> found = lookup.get();
            stillNeeded = found.isEmpty();
            return found;
        } finally {
            if (!stillNeeded) {
                acquisition.abort(new CancellationException("The fill no longer needs the lock"));
            }
        }
    }

    private T load(Hold hold, Flight flight) {
        try (hold) {
            // A loader that stalls past its lease must not keep this node's followers from taking over.
            hold.onLost(flight::end);
            return lookup.get().orElseGet(() -> loadAndStore.apply(new LeaseView(hold)));
        }
    }

    /** Returns the value, or empty once the flight has ended without it. */
    private Optional<T> follow(Flight flight) {
        try {
            if (flight.followers.incrementAndGet() > engine.settings.maxWaiters()) {
                throw new GaveUp(Line.overloaded(engine, names.get(0)));
            }
            while (true) {
                long now = engine.scheduler.now();
                long giveUpAt = flight.held ? deadline : deadline + engine.patience;
                boolean ended = flight.ended.await(Math.min(LOOK_EVERY, giveUpAt - now), TimeUnit.NANOSECONDS);
                Optional<T> found = lookup.get();
                if (found.isPresent()) {
                    return found;
                }
                if (engine.scheduler.now() >= (flight.held && !ended ? deadline : deadline + engine.patience)) {
                    throw overdue(flight);
                }
                if (ended) {
                    return found;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LockInterruptedException(names.get(0));
        } finally {
            flight.followers.decrementAndGet();
        }
    }

    private LockException overdue(Flight flight) {
        String name = names.get(0);
        return flight.held
                ? new LockBusyException(name, Line.holderOf(engine, name), "maxWait is over")
                : new LockUnavailableException(name, "Redis did not answer in time", null);
    }

    /** One leader's attempt, which the node's other callers wait out. */
    static final class Flight {
        private final Engine engine;
        private final List<String> names;
        private final CountDownLatch ended = new CountDownLatch(1);
        private final AtomicInteger followers = new AtomicInteger();

        /** Whether someone is known to hold the lock, which is what tells busy from unavailable. */
        private volatile boolean held;

        private Flight(Engine engine, List<String> names) {
            this.engine = engine;
            this.names = names;
        }

        void end() {
            engine.flights.remove(names, this);
            ended.countDown();
        }
    }

    /** Sets this fill's own busy result apart from one that the caller's functions throw. */
    private static final class GaveUp extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final LockException refusal;

        GaveUp(LockException refusal) {
            super(null, null, false, false);
            this.refusal = refusal;
        }
    }
}
