package dev.cdilock;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Names and options for taking a lock. Immutable: each option returns a new request, and a request may be kept and used
 * from many threads. An option that is out of range, or contradicts another, throws {@link IllegalArgumentException}.
 *
 * <p>Do not implement this interface: later releases add methods.
 */
public interface LockRequest {
    /** Sets how long to wait for all the names together. Zero asks once. */
    LockRequest maxWait(Duration maxWait);

    /** Sets how long the lock outlives a holder that died: 100 ms or more. It is renewed every third of this. */
    LockRequest lease(Duration lease);

    /** Stops renewal and loses the lease this long after the grant. */
    LockRequest maxHold(Duration maxHold);

    /** Keeps others out this long after the grant, even after a release or a crash. Not for shared requests. */
    LockRequest minHold(Duration minHold);

    /**
     * Interrupts the acquiring thread if the lease is lost before it is closed. Closing the lease on that thread clears
     * that interrupt.
     */
    LockRequest interruptOnLoss();

    /** Asks for a read lock: many shared holders, or one exclusive. */
    LockRequest shared();

    /** Asks for one of this many permits. Where requests disagree, the smallest number rules. */
    LockRequest permits(int permits);

    /** Waits in Redis's own queue, so that fair requests from all nodes are served in order of arrival. */
    LockRequest fair();

    /**
     * Blocks until the lock is held, for at most {@code maxWait} plus the grace. A thread that already holds a name
     * re-enters it with no round trip, under the lease, {@code minHold} and {@code maxHold} that it first took it with.
     * A call that throws leaves nothing held.
     *
     * @throws LockBusyException if others held it for all of {@code maxWait}, or too many wait for it in this node
     * @throws LockUnavailableException if Redis could not answer, or refused
     * @throws LockInterruptedException if the thread is interrupted; the flag stays set
     * @throws LockLostException if the thread would re-enter a lease that is lost
     * @throws IllegalStateException if the thread holds a name in a weaker mode, since waiting would deadlock
     */
    HeldLease acquire();

    /** Like {@link #acquire}, but empty when busy, and it waits only if {@link #maxWait} was given. */
    Optional<HeldLease> tryAcquire();

    /**
     * Like {@link #acquire}, but waits without a thread. The lease belongs to no thread, so it neither re-enters nor
     * can be re-entered. Cancelling the stage's {@code toCompletableFuture()} before it completes leaves nothing held.
     * The stage completes on a library thread: move slow work to an executor of your own.
     *
     * @throws IllegalArgumentException with {@link #interruptOnLoss}, as there is no thread to interrupt
     */
    CompletionStage<HeldLease> acquireAsync();

    /**
     * Returns a cached value, and on a miss lets one caller in the cluster load it.
     *
     * <p>A hit takes no lock. After a miss, one caller takes the lock, looks again and only then loads. The others keep
     * looking and return once the value is there; if the loader fails or dies, one of them takes over. Both functions
     * run on the calling thread. Throws what {@link #acquire}, {@link HeldLease#close} and the functions throw.
     *
     * @param lookup reads the cache, perhaps many times; empty is a miss, so cache absence as a value of its own.
     *     It must not lock these names: it also runs while its caller is in the queue, and would wait for itself.
     * @param loadAndStore loads the value, stores it where {@code lookup} finds it, and returns it
     * @throws IllegalArgumentException for a shared request or one with permits, which would allow several loaders
     */
    <T> T fillOnce(Supplier<Optional<T>> lookup, Function<Lease, T> loadAndStore);
}
