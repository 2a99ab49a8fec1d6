package dev.cdilock;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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

    /**
     * Takes this many of the {@link #permits}, all at once. Smaller requests cannot starve it. Asking for more than
     * there are, or re-entering with more than the thread holds, fails at once.
     */
    LockRequest take(int permits);

    /** Waits in Redis's own queue, so that fair requests from all nodes are served in order of arrival. */
    LockRequest fair();

    /** Says whether an exclusive lease guards the database, as {@link Locked#guardsDatabase} does. It does by default. */
    LockRequest guardsDatabase(boolean guards);

    /**
     * Insists on guarding the database, as {@link Locked#fenced} does. Only for exclusive requests, and not for
     * {@link #acquireAsync} or {@link #fillOnce}.
     *
     * @throws IllegalStateException if the application has no JTA, or it is not clear which database to guard
     */
    LockRequest fenced();

    /**
     * Keeps the lease out of transactions, unless one {@linkplain Lease#joinTransaction joins by hand}. It is then freed
     * as soon as it is closed or its block ends, which may be before a commit.
     */
    LockRequest outsideTransaction();

    /**
     * Runs a block under the lock, as {@link Locked} runs a method, and returns its result.
     *
     * <p>The lease joins the thread's JTA transaction, and each that begins inside the block: the lock is held until
     * they have ended, and a lost lease rolls them back.
     * If it returns a {@code CompletionStage}, the lock is held until that has ended too. Inside the block, {@link
     * Locks#current} is its lease. A call that does not get the lock throws what {@link #acquire} throws, and the block
     * does not run.
     *
     * @throws X what the block threw, with a loss as a suppressed exception
     * @throws LockLostException if the lease was lost, unless a transaction had committed under it by then
     */
    <T extends @Nullable Object, X extends Exception> T call(Body<T, X> body) throws X;

    /** Like {@link #call}, for a block with no result. */
    <X extends Exception> void run(Task<X> task) throws X;

    /**
     * Like {@link #run}, unless the name is marked done, as {@link Once} runs a method. Outside CDI the mark is in Redis.
     *
     * @param remember for how long the name stays marked
     * @return whether this call ran the task
     * @throws IllegalArgumentException unless the request is exclusive and has one name
     */
    <X extends Exception> boolean runOnce(Duration remember, Task<X> task) throws X;

    /**
     * Blocks until the lock is held, for at most {@code maxWait} plus the grace. A call that throws leaves nothing held.
     *
     * <p>An exclusive lease joins the thread's JTA transaction, and each that begins on the thread until the lease is
     * closed or the request ends.
     *
     * <p>Inside a {@link Locked} method, a block or an {@link #asLock} that holds a name, the thread re-enters it with no
     * round trip, under the lease, {@code minHold} and {@code maxHold} that it first took it with. The lease that this
     * method returns cannot be re-entered, as it may have been given to another thread.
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
     * run on the calling thread. After a load, the lock is held until the thread's JTA transaction has ended.
     * Throws what {@link #acquire}, {@link HeldLease#close} and the functions throw.
     *
     * @param lookup reads the cache, perhaps many times; empty is a miss, so cache absence as a value of its own.
     *     It must not lock these names: it also runs while its caller is in the queue, and would wait for itself.
     * @param loadAndStore loads the value, stores it where {@code lookup} finds it, and returns it
     * @throws IllegalArgumentException for a shared request or one with permits, which would allow several loaders
     */
    <T> T fillOnce(Supplier<Optional<T>> lookup, Function<Lease, T> loadAndStore);

    /**
     * Stands for election until the result is closed, through any outage, and returns at once. The elected node runs the
     * task on a thread of its own, which is the container's managed thread where there is one. At most one leader has a
     * valid lease.
     *
     * <p>A loss, {@link Leadership#close} or shutdown interrupts the task, and the lock is released only after it has
     * ended. If it returns or throws, the node steps down, and stands again after a second. A JTA transaction that it left open is rolled back. A task that ignores its
     * interrupt may overlap the next leader's; the fence stops its writes to the database. {@link #maxWait} has no effect.
     *
     * @throws IllegalArgumentException with {@link #shared}, {@link #permits} or {@link #maxHold}, which would allow several tasks at once
     * @throws LockUnavailableException if this node has shut down
     */
    Leadership lead(Task<?> task);

    /**
     * Returns this request as a {@link Lock}, which belongs to the thread that locked it and is reentrant. All views of
     * the same names and mode in this node are one lock.
     *
     * <p>{@code lock()} waits without end, whatever {@link #maxWait} says. But where that could be for ever, it waits as
     * {@link #acquire} does: in a transaction that keeps a lease which was closed, and for the thread's own open lease.
     * In an outage, or on a re-entry that cannot work, every way
     * of locking throws what {@link #acquire} throws. {@code unlock()} does what {@link HeldLease#close} does, and
     * throws {@link IllegalMonitorStateException} on a thread that has not locked. {@code newCondition()} is unsupported.
     */
    Lock asLock();

    /** A block that runs under a lock and has a result. */
    @FunctionalInterface
    interface Body<T extends @Nullable Object, X extends Exception> {
        T call(Lease lease) throws X;
    }

    /** A block that runs under a lock and has no result. */
    @FunctionalInterface
    interface Task<X extends Exception> {
        void run(Lease lease) throws X;
    }
}
