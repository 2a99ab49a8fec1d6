package dev.cdilock.internal.redis.transport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.redis.transport.Turn.Holder;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.time.ErrorLog;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Queue;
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
 * <p>A thread whose stack or heap is full can stop anywhere. The connection is then cut, and {@link #watch} fails each
 * call that was taken from the queue and has had no answer.
 */
final class Lane implements Outbox {
    private static final int MAX_BATCH_BYTES = 64 * 1_024;
    private static final Failure CLOSED = new Failure("the connection to Redis is closed", null, false, false);
    private static final Failure CLOSED_IN_FLIGHT =
            new Failure("Redis could not be reached: the connection is closed", null, true, false);
    private static final Failure STUCK =
            new Failure("Redis could not be reached: no connection yet", null, false, false);
    private static final Failure ONE_NAME_AT_A_TIME =
            new Failure("this Redis takes one name at a time", null, false, false);
    private static final Failure RECOVERING = new Failure(
            "Redis has a new primary, which makes no grant while holders reclaim theirs (cdilock.recovery-window)",
            null,
            false,
            false);

    private final ErrorLog errors = ErrorLog.throttled(Errors.LOGGER, "cdi-lock could not handle a reply from Redis");
    private final String role;
    private final Reconnector reconnector;
    private final ServerStatus status;
    private final Answers answers;
    private final Limits limits;
    private final Scheduler scheduler;
    private final Threads threads;
    private final Turn turn = new Turn();
    private volatile @Nullable Thread thread;
    private volatile boolean closed;
    private volatile long usedAt;

    /** The number of the last turn whose caller was stopped by an error. */
    private volatile long failedTurn;

    @SuppressWarnings("JdkObsolete") // an ArrayDeque that runs out of memory while it grows forgets its elements
    private final Queue<Call> queued = new LinkedList<>();

    /** The calls that have left the queue, until they are seen to be answered. */
    @SuppressWarnings("JdkObsolete")
    private final Queue<Call> taken = new LinkedList<>();

    Lane(String role, Reconnector reconnector, ServerStatus status, Answers answers, TransportContext context) {
        this.role = role;
        this.reconnector = reconnector;
        this.status = status;
        this.answers = answers;
        limits = context.limits();
        scheduler = context.scheduler();
        threads = context.threads();
    }

    /** Starts the lane's thread, unless it has one. */
    synchronized void start() {
        if (thread == null && !closed) {
            thread = threads.start(role, this::run);
        }
    }

    synchronized Lane add(Call call) {
        Failure bar = closed ? CLOSED : barTo(call);
        if (bar == null) {
            queued.add(call);
        } else {
            failUnsent(call, bar);
        }
        return this;
    }

    /** The timer gives the answer, since this thread holds the lane's monitor, and may hold one of the engine's. */
    private void failUnsent(Call call, Failure why) {
        taken.add(call);
        scheduler.at(0, () -> call.fail(why));
        call.followers.forEach(follower -> failUnsent(follower, why));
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
            if (mine != Turn.NONE) {
                try {
                    // Rounding keeps the socket's timeout the same from call to call.
                    exchangeOnCaller(open, mine, millis - millis % 16);
                    return;
                } catch (Throwable error) {
                    failedTurn = mine;
                    throw error;
                }
            }
            if (open.wantsOverlap()) {
                open.overlap(bytes -> take(bytes, 0));
            }
        }
        send();
    }

    private synchronized boolean giveFreeTurnToThread() {
        if (turn.holder() != Holder.NOBODY || queued.isEmpty()) {
            return false;
        }
        turn.passTo(Holder.THREAD);
        return true;
    }

    private synchronized long giveFreeTurnToCaller() {
        return queued.isEmpty() ? Turn.NONE : turn.takeForCaller();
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
                turn.passTo(inFlight || !queued.isEmpty() ? Holder.THREAD : Holder.NOBODY);
            }
            return turn.holder() != Holder.THREAD;
        }
    }

    /** With no timeout given, no call fails for another's haste. */
    private synchronized @Nullable Batch take(int maxBytes, int timeoutMillis) {
        while (!taken.isEmpty() && taken.element().isAnswered()) {
            taken.remove();
        }
        if (queued.isEmpty()) {
            return null;
        }
        List<Call> calls = new ArrayList<>();
        boolean combine = status.mayCombine();
        int bytes = 0;
        for (Call next = queued.peek(); next != null; next = queued.peek()) {
            bytes += next.bytes();
            for (int i = 0; i < next.followers.size(); i++) {
                bytes += next.followers.get(i).bytes();
            }
            if (bytes > maxBytes && (maxBytes < MAX_BATCH_BYTES || !calls.isEmpty())) {
                break;
            }
            taken.add(next);
            calls.add(next);
            takeFollowers(next, combine, calls);
            queued.remove();
        }
        return calls.isEmpty() ? null : new Batch(calls, timeoutMillis, limits, combine, reconnector.greeting());
    }

    private void takeFollowers(Call leader, boolean combine, List<Call> calls) {
        for (int i = 0; i < leader.followers.size(); i++) {
            Call follower = leader.followers.get(i);
            if (combine) {
                taken.add(follower);
                calls.add(follower);
            } else {
                failUnsent(follower, ONE_NAME_AT_A_TIME);
            }
        }
    }

    private void run() {
        // There is a connection only if this runs again after an error, which may have left a batch half read.
        startAfresh("a thread failed on the connection");
        while (!closed) {
            if (turn.holder() != Holder.THREAD) {
                // An interrupt would end every wait at once. The one from close() is not lost, as that sets its flag
                // first.
                if (!Thread.interrupted()) {
                    LockSupport.park(this);
                }
            } else {
                Pipeline open = reconnector.pipeline();
                if (open == null) {
                    connect();
                } else {
                    exchange(open);
                }
            }
        }
    }

    private void connect() {
        Failure failure = reconnector.connect();
        if (failure != null) {
            failQueued(call -> failure);
            endTurn(Turn.NONE);
        } else {
            failQueued(this::barTo);
            // A request that outlived its caller would only hold the lock against the next.
            failQueued(call -> call.wanted.getAsBoolean() ? null : STUCK);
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
        if (batch.combiningWasRefused()) {
            status.stopCombining();
        }
        Script unknown = batch.unknownScript();
        if (unknown != null) {
            loadWithNext(unknown);
        }
        answers.deliver(batch, status.wasReplaced());
    }

    /** Has the next queued call of a script bring its source, so that a long queue is not refused call by call. */
    private synchronized void loadWithNext(Script script) {
        queued.stream()
                .filter(call -> script.equals(call.script))
                .findFirst()
                .ifPresent(call -> call.needsSource = true);
    }

    /** {@code why} gives null for a call that stays. */
    private synchronized void failQueued(Function<Call, @Nullable Failure> why) {
        for (Iterator<Call> each = queued.iterator(); each.hasNext(); ) {
            Call call = each.next();
            Failure failure = why.apply(call);
            if (failure != null) {
                failUnsent(call, failure);
                each.remove();
            }
        }
    }

    /** Does what a failed thread left undone, and ends a round trip, or an attempt to connect, that no socket timeout ends. */
    void watch(long now, boolean isPrimary) {
        long timeout = MILLISECONDS.toNanos(limits.timeoutMillis());
        start();
        reconnector.cutIfOverdue(now);
        takeTurnFromLostCaller(now, 2 * timeout);
        if (giveFreeTurnToThread() || turn.holder() == Holder.THREAD) {
            LockSupport.unpark(thread);
        }
        if (reconnector.connectingFor(now) > timeout) {
            reconnector.reportHanging(STUCK);
        }
        if (reconnector.connectingFor(now) > (isPrimary ? timeout : Limits.WATCH_PERIOD)) {
            Failure known = status.outage();
            failQueued(call -> known != null ? known : STUCK);
        }
        forgottenCalls(10 + 2 * timeout / Limits.WATCH_PERIOD).forEach(this::failForgotten);
    }

    /** The JVM skips catch blocks if the heap is full when it undoes an optimisation, so a caller can go unnoticed. */
    private synchronized void takeTurnFromLostCaller(long now, long limit) {
        if (turn.callerSeenFor(now) > limit || turn.isCallers(failedTurn)) {
            startAfresh("a caller did not finish its round trip");
            turn.passTo(Holder.THREAD);
        }
    }

    /** Cuts the connection, and has the next watch fail the calls that a thread has dropped. */
    private synchronized void startAfresh(String why) {
        reconnector.cut(why);
        taken.forEach(call -> call.timesWatched = Short.MAX_VALUE);
    }

    /** It counts watches and not time, so that a pause of the JVM fails no call. */
    private synchronized List<Call> forgottenCalls(long mostWatches) {
        taken.removeIf(Call::isAnswered);
        return taken.stream()
                .filter(call -> ++call.timesWatched > mostWatches || call.thrown() != null)
                .toList();
    }

    private void failForgotten(Call call) {
        Throwable thrown = call.thrown();
        if (thrown != null) {
            errors.report(thrown);
        }
        String reason =
                thrown == null ? "Redis did not answer in time" : "Redis's reply could not be handled: " + thrown;
        call.fail(new Failure(reason, thrown, true, false));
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
            closed = true;
            taken.forEach(call -> scheduler.at(0, () -> call.fail(CLOSED_IN_FLIGHT)));
            failQueued(call -> CLOSED);
            running = thread;
        }
        reconnector.close();
        if (running != null) {
            running.interrupt();
        }
    }
}
