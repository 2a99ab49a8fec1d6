package dev.cdilock.internal.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cdilock.internal.redis.Turn.Holder;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One connection to one server, and the calls that wait for it. Calls that arrive during a round trip share the next.
 *
 * <p>One thread at a time has the {@link Turn}, and reads the connection: the lane's own thread, or a lone caller. A
 * caller takes the turn only for one batch on an open, idle connection, under its own deadline; connecting is always left
 * to the lane's thread. Whoever ends a turn with calls still queued or in flight gives it to the lane's thread. Answers
 * run outside the monitor.
 *
 * <p>A thread whose stack or heap is full can stop anywhere, and cannot be relied on to tidy up. It only notes the
 * damage, by writing a field. The lane's thread then drops the connection and fails every call that was taken for
 * sending. {@link #watch} makes up for any wake-up or failure that was not delivered.
 */
final class Lane implements Outbox {
    private static final int MAX_BATCH_BYTES = 64 * 1_024;
    private static final Failure CLOSED = new Failure("the connection to Redis is closed", null, false, false);
    private static final Failure CLOSED_IN_FLIGHT =
            new Failure("Redis could not be reached: the connection is closed", null, true, false);
    private static final Failure STUCK =
            new Failure("Redis could not be reached: no connection yet", null, false, false);
    private static final Failure RECOVERING = new Failure(
            "Redis has a new primary, which makes no grant while holders reclaim theirs (cdilock.recovery-window)",
            null,
            false,
            false);

    private final String role;
    private final Reconnector reconnector;
    private final ServerStatus status;
    private final Answers answers;
    private final Limits limits;
    private final Scheduler scheduler;
    private final Threads threads;
    private final CallQueue calls = new CallQueue();
    private final Turn turn = new Turn();
    private volatile @Nullable Thread thread;
    private volatile boolean closed;
    private volatile long usedAt;

    /** What stopped a thread in the middle of a round trip, until the lane's thread has repaired it. */
    private volatile @Nullable Throwable damage;

    /** The number of the last turn whose caller was stopped. */
    private volatile long failedTurn;

    /** What an answer threw, until a library thread has logged it. */
    private volatile @Nullable Throwable answerError;

    Lane(
            String role,
            Reconnector reconnector,
            ServerStatus status,
            Answers answers,
            Limits limits,
            Scheduler scheduler,
            Threads threads) {
        this.role = role;
        this.reconnector = reconnector;
        this.status = status;
        this.answers = answers;
        this.limits = limits;
        this.scheduler = scheduler;
        this.threads = threads;
    }

    /** Starts the lane's thread, unless it has one. */
    synchronized void start() {
        if (thread == null && !closed) {
            thread = threads.start(role, this::run);
        }
    }

    /** Queues the call, or throws without having queued it. */
    synchronized Lane add(Call call) {
        if (closed) {
            // The sender may hold a monitor of the engine's, so the answer needs another thread.
            scheduler.at(0, this::drain);
        }
        Failure bar = barTo(call);
        if (bar != null) {
            scheduler.at(0, this::deliverFailures);
            call.markFailed(bar);
        }
        calls.add(call);
        return this;
    }

    /** Returns why the call must not be sent now, or null. */
    private @Nullable Failure barTo(Call call) {
        Failure doubt = call.grants() ? status.doubt() : null;
        if (doubt != null || !call.acquires()) {
            return doubt;
        }
        return reconnector.greeting().isRecovering(scheduler.now()) ? RECOVERING : status.eviction();
    }

    @Override
    public void send() {
        // Whoever has the turn looks at the queue, under the monitor, before giving it up.
        if (turn.holder() == Holder.NOBODY && giveFreeTurnToThread()) {
            LockSupport.unpark(thread);
        }
    }

    @Override
    public void sendWithin(long nanos) {
        Pipeline open = reconnector.pipeline();
        int millis = (int) Math.min(NANOSECONDS.toMillis(nanos), limits.timeoutMillis());
        // An interrupt would close a virtual thread's socket, and a short deadline would fail others' calls.
        if (open != null && millis > limits.ackMillis() && !VirtualThreads.isCurrent()) {
            long mine = turn.holder() == Holder.NOBODY ? giveFreeTurnToCaller() : Turn.NONE;
            try {
                if (mine != Turn.NONE) {
                    // Rounding keeps the socket's timeout the same from call to call.
                    exchangeOnCaller(open, mine, millis - millis % 16);
                    return;
                }
                if (open.wantsOverlap()) {
                    open.overlap(bytes -> take(bytes, 0));
                }
            } catch (Throwable e) {
                damage = e;
                if (mine != Turn.NONE) {
                    failedTurn = mine;
                }
                wakeThreadIfNeeded();
            }
        }
        send();
    }

    private synchronized boolean giveFreeTurnToThread() {
        if (turn.holder() != Holder.NOBODY || !hasWork()) {
            return false;
        }
        turn.passTo(Holder.THREAD);
        return true;
    }

    private synchronized long giveFreeTurnToCaller() {
        return calls.hasQueued() && damage == null ? turn.takeForCaller() : Turn.NONE;
    }

    private boolean hasWork() {
        return calls.hasQueued() || damage != null;
    }

    /** The pipeline is from before the turn began, so a caller that loses the turn can touch only one that is dropped. */
    private void exchangeOnCaller(Pipeline open, long mine, int millis) {
        open.write(() -> take(Pipeline.UNBLOCKED_BYTES, millis));
        Batch batch = reconnector.read(open);
        if (!endTurn(mine)) {
            LockSupport.unpark(thread);
        }
        if (batch != null) {
            answer(batch);
        }
    }

    /**
     * Returns false if there is work left, and the turn is then the lane's thread's.
     *
     * @param callersTurn the turn's number, or none for the lane's thread
     */
    private boolean endTurn(long callersTurn) {
        Pipeline open = reconnector.pipeline();
        boolean inFlight = open != null && open.hasUnread();
        usedAt = scheduler.now();
        synchronized (this) {
            if (callersTurn == Turn.NONE || turn.isCallers(callersTurn)) {
                turn.passTo(inFlight || hasWork() ? Holder.THREAD : Holder.NOBODY);
            }
            return turn.holder() != Holder.THREAD;
        }
    }

    /** With no timeout given, no call fails for another's haste. */
    private synchronized @Nullable Batch take(int maxBytes, int timeoutMillis) {
        if (!calls.hasQueued()) {
            return null;
        }
        List<Call> taken = calls.take(maxBytes);
        return taken.isEmpty()
                ? null
                : new Batch(taken, timeoutMillis, limits, status.mayMerge(), reconnector.greeting());
    }

    private void run() {
        try {
            while (!closed) {
                step();
            }
        } catch (Throwable e) {
            // The thread runs this method again.
            damage = e;
            throw e;
        }
        drain();
    }

    private void step() {
        if (turn.holder() != Holder.THREAD && (damage == null || !giveFreeTurnToThread())) {
            // An interrupt would end every wait at once. The one from close() is not lost, as that sets its flag first.
            if (!Thread.interrupted()) {
                LockSupport.park(this);
            }
            return;
        }
        Throwable cause = damage;
        Pipeline open = reconnector.pipeline();
        if (cause != null) {
            repair(cause);
        } else if (open == null) {
            connect();
        } else {
            exchange(open);
        }
    }

    /** Damage that is noted after the field is cleared is repaired again, as is a repair that throws. */
    private void repair(Throwable cause) {
        damage = null;
        reconnector.drop(cause);
        Failure failure = Errors.failure(cause, true);
        synchronized (this) {
            calls.markTakenFailed(failure);
        }
        answers.report(cause);
        deliverFailures();
    }

    private void connect() {
        Failure failure = reconnector.connect();
        if (failure != null) {
            failQueued(call -> failure);
            endTurn(Turn.NONE);
        } else {
            failQueued(this::barTo);
            // A request that outlived its caller would only hold the lock against the next.
            failQueued(call -> call.isWanted() ? null : STUCK);
        }
    }

    /** The next batch is written before this one is answered, so that Redis works while threads are woken. */
    private void exchange(Pipeline open) {
        if (!open.hasUnread()) {
            open.write(this::takeAll);
        }
        // No caller could overlap while this thread wrote.
        if (open.wantsOverlap()) {
            open.write(this::takeAll);
        }
        Batch batch = reconnector.read(open);
        open.write(this::takeAll);
        endTurn(Turn.NONE);
        if (batch != null) {
            answer(batch);
        }
    }

    private @Nullable Batch takeAll() {
        return take(MAX_BATCH_BYTES, 0);
    }

    private void answer(Batch batch) {
        if (batch.mergeWasRefused()) {
            status.stopMerging();
        }
        Script unknown = batch.unknownScript();
        if (unknown != null) {
            synchronized (this) {
                calls.loadWithNext(unknown);
            }
        }
        Throwable thrown = answers.deliver(batch, status.wasReplaced());
        if (thrown != null) {
            answerError = thrown;
            scheduler.at(0, this::deliverFailures);
        }
    }

    private void failQueued(Function<Call, @Nullable Failure> why) {
        synchronized (this) {
            calls.markQueuedFailed(why);
        }
        deliverFailures();
    }

    private void deliverFailures() {
        Throwable thrown = answerError;
        if (thrown != null) {
            answerError = null;
            answers.report(thrown);
        }
        answers.deliverFailures(sweep());
    }

    private synchronized List<Call> sweep() {
        return calls.sweep();
    }

    /** Fails the calls of a closed lane. Nothing watches such a lane, so this repeats until all are answered. */
    private void drain() {
        reconnector.close();
        synchronized (this) {
            calls.markTakenFailed(CLOSED_IN_FLIGHT);
        }
        failQueued(call -> CLOSED);
        synchronized (this) {
            calls.sweep();
            if (!calls.isEmpty()) {
                scheduler.at(scheduler.now() + Limits.WATCH_PERIOD, this::drain);
            }
        }
    }

    /** Does what a failed thread left undone, and ends a round trip, or an attempt to connect, that no socket timeout ends. */
    void watch(long now, boolean isPrimary) {
        long timeout = MILLISECONDS.toNanos(limits.timeoutMillis());
        reconnector.cutIfOverdue(now);
        takeTurnFromLostCaller(now, 2 * timeout);
        wakeThreadIfNeeded();
        if (reconnector.connectingFor(now) > timeout) {
            reconnector.reportHanging(STUCK);
        }
        if (!tryToStart() || reconnector.connectingFor(now) > (isPrimary ? timeout : Limits.WATCH_PERIOD)) {
            Failure known = status.outage();
            failQueued(call -> known != null ? known : STUCK);
        } else {
            deliverFailures();
        }
    }

    private boolean tryToStart() {
        try {
            start();
            return true;
        } catch (OutOfMemoryError noThread) {
            status.down(Errors.failure(noThread, false));
            return false;
        }
    }

    /** The JVM skips catch blocks if the heap is full when it undoes an optimisation, so a caller can go unnoticed. */
    private synchronized void takeTurnFromLostCaller(long now, long limit) {
        if (turn.callerSeenFor(now) > limit) {
            damage = new IllegalStateException("a caller did not finish its round trip");
            turn.passTo(Holder.THREAD);
        }
    }

    private synchronized void wakeThreadIfNeeded() {
        if (turn.isCallers(failedTurn)) {
            turn.passTo(Holder.THREAD);
        }
        if (giveFreeTurnToThread() || turn.holder() == Holder.THREAD) {
            LockSupport.unpark(thread);
        }
    }

    /** Tells how long the lane has had nothing to do. */
    long idleFor(long now) {
        return turn.holder() == Holder.NOBODY ? now - usedAt : 0;
    }

    boolean isClosed() {
        return closed;
    }

    void close() {
        Thread running;
        synchronized (this) {
            // The lane's thread drains it too, but may be stuck in a connect, or not have started.
            scheduler.at(0, this::drain);
            closed = true;
            running = thread;
        }
        reconnector.close();
        if (running != null) {
            running.interrupt();
        }
    }
}
