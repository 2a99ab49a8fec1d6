package dev.cdilock.internal.engine;

import dev.cdilock.HeldLease;
import dev.cdilock.Leadership;
import dev.cdilock.Lease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockRequest;
import dev.cdilock.internal.time.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The programmatic face of names and {@link Options}. The engine knows no transactions, so users get it inside a request
 * of the package {@code block}, which answers the methods that concern them.
 */
public final class Request implements LockRequest {
    private final Acquisitions acquisitions;
    private final Fills fills;
    private final Scheduler scheduler;
    private final List<String> names;
    private final Options options;

    Request(Acquisitions acquisitions, Fills fills, Scheduler scheduler, List<String> names, Options options) {
        this.acquisitions = acquisitions;
        this.fills = fills;
        this.scheduler = scheduler;
        this.names = names;
        this.options = options;
    }

    public Options options() {
        return options;
    }

    /** Sorted. */
    public List<String> names() {
        return names;
    }

    /** Returns this request as a candidate for leader makes it, or throws what its first acquire would. */
    public Request asCandidate() {
        if (!options.exclusive()) {
            throw new IllegalArgumentException("lead elects one leader, so it cannot be shared or have permits");
        }
        if (options.maxHold() != null) {
            throw new IllegalArgumentException("lead keeps the lock until its task has ended, so it cannot have a"
                    + " maxHold: let the task return when its term is over");
        }
        acquisitions.requireValid(options);
        return with(options.origin(Options.LEADER, Options.LEADER)
                .maxWait(Options.LONGEST)
                .interruptOnLoss());
    }

    @Override
    public Request maxWait(Duration maxWait) {
        return with(options.maxWait(Objects.requireNonNull(maxWait, "maxWait")));
    }

    @Override
    public Request lease(Duration lease) {
        return with(options.lease(Objects.requireNonNull(lease, "lease")));
    }

    @Override
    public Request maxHold(Duration maxHold) {
        return with(options.maxHold(Objects.requireNonNull(maxHold, "maxHold")));
    }

    @Override
    public Request minHold(Duration minHold) {
        return with(options.minHold(Objects.requireNonNull(minHold, "minHold")));
    }

    @Override
    public Request interruptOnLoss() {
        return with(options.interruptOnLoss());
    }

    @Override
    public Request shared() {
        return with(options.shared());
    }

    @Override
    public Request permits(int permits) {
        return with(options.permits(permits));
    }

    @Override
    public Request take(int permits) {
        return with(options.take(permits));
    }

    @Override
    public Request fair() {
        return with(options.fair());
    }

    @Override
    public Hold acquire() {
        return acquisitions.acquire(names, options);
    }

    @Override
    public Optional<HeldLease> tryAcquire() {
        Options waiting = options.maxWait() != null ? options : options.maxWait(Duration.ZERO);
        Acquisition acquisition = acquisitions.onThisThread(names, waiting, scheduler.now());
        try {
            return Optional.of(acquisition.await());
        } catch (LockBusyException busy) {
            return Optional.empty();
        } catch (Error error) {
            acquisition.abandon();
            throw error;
        }
    }

    @Override
    public CompletionStage<HeldLease> acquireAsync() {
        if (options.interrupts()) {
            throw new IllegalArgumentException(
                    "interruptOnLoss needs a thread, and acquireAsync has none: use onLost instead");
        }
        return AsyncAcquisition.start(acquisitions, scheduler, names, options);
    }

    @Override
    public <T> T fillOnce(Supplier<Optional<T>> lookup, Function<Lease, T> loadAndStore) {
        return fill(lookup, hold -> {
            try (hold) {
                return lookup.get().orElseGet(() -> loadAndStore.apply(new LeaseView(hold)));
            }
        });
    }

    /** Like {@link #fillOnce}. {@code underLock} must look again, load on a miss, and see to it that the hold ends. */
    public <T> T fill(Supplier<Optional<T>> lookup, Function<Hold, T> underLock) {
        if (!options.exclusive()) {
            throw new IllegalArgumentException("fillOnce admits one loader, so it cannot be shared or have permits");
        }
        return lookup.get().orElseGet(() -> fills.fill(names, options, lookup, underLock));
    }

    @Override
    public LockRequest guardsDatabase(boolean guards) {
        throw needsBlocks();
    }

    @Override
    public LockRequest fenced() {
        throw needsBlocks();
    }

    @Override
    public LockRequest outsideTransaction() {
        throw needsBlocks();
    }

    @Override
    public <T, X extends Exception> T call(Body<T, X> body) {
        throw needsBlocks();
    }

    @Override
    public <X extends Exception> void run(Task<X> task) {
        throw needsBlocks();
    }

    @Override
    public Leadership lead(Task<?> task) {
        throw needsBlocks();
    }

    @Override
    public Lock asLock() {
        throw needsBlocks();
    }

    private static UnsupportedOperationException needsBlocks() {
        return new UnsupportedOperationException("The bare engine runs no blocks: wrap it in BlockLocks");
    }

    private Request with(Options changed) {
        return new Request(acquisitions, fills, scheduler, names, changed);
    }
}
