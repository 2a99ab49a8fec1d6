package dev.cdilock.internal.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One connection to one server, and the calls that wait for it. Calls that arrive during a round trip share the next.
 *
 * <p>One thread at a time has the turn, and reads the connection: the lane's own thread, or a lone caller. A caller
 * takes the turn only for one batch on an open, idle connection, under its own deadline; connecting is always left to
 * the lane's thread. Whoever ends a turn with calls still queued or in flight gives it to the lane's thread. Answers run
 * outside the monitor.
 */
final class Lane implements Outbox {
    private static final int MAX_BATCH_BYTES = 64 * 1_024;
    private static final Failure CLOSED = new Failure("the connection to Redis is closed", null, false, false);
    private static final Failure STUCK =
            new Failure("Redis could not be reached: no connection yet", null, false, false);

    private final Server server;
    private final Router router;
    private final Reconnector reconnector;
    private final Thread thread;
    private final ArrayDeque<Call> queue = new ArrayDeque<>();
    private volatile Turn turn = Turn.NOBODY;
    private volatile boolean closed;
    private volatile long usedAt;

    private enum Turn {
        NOBODY,
        CALLER,
        THREAD
    }

    Lane(Server server, Router router, String role) {
        this.server = server;
        this.router = router;
        reconnector = new Reconnector(server, router);
        thread = router.threads.create(role, this::run);
    }

    void start() {
        thread.start();
    }

    synchronized Lane add(Call call) {
        queue.add(call);
        return this;
    }

    @Override
    public void send() {
        if (turn != Turn.NOBODY && !closed) {
            // Whoever has the turn looks at the queue, under the monitor, before giving it up.
            return;
        }
        if (takeTurn(Turn.THREAD) || closed) {
            wakeThread();
        }
    }

    @Override
    public void sendWithin(long nanos) {
        Pipeline open = reconnector.pipeline();
        int millis = (int) Math.min(NANOSECONDS.toMillis(nanos), router.limits.timeoutMillis());
        // An interrupt would close a virtual thread's socket, and a short deadline would fail others' calls.
        if (open != null && millis > router.limits.ackMillis() && !VirtualThreads.isCurrent()) {
            if (turn == Turn.NOBODY && takeTurn(Turn.CALLER)) {
                // Rounding keeps the socket's timeout the same from call to call.
                exchangeOnCaller(millis - millis % 16);
                return;
            }
            if (open.wantsOverlap()) {
                open.overlap(bytes -> take(bytes, 0));
            }
        }
        send();
    }

    private synchronized boolean takeTurn(Turn taker) {
        if (turn != Turn.NOBODY || queue.isEmpty()) {
            return false;
        }
        turn = taker;
        return true;
    }

    private void exchangeOnCaller(int millis) {
        Batch batch = null;
        try {
            Pipeline open = reconnector.pipeline();
            if (open != null) {
                open.write(() -> take(Pipeline.UNBLOCKED_BYTES, millis));
                batch = reconnector.read(open);
            }
        } finally {
            if (!endTurn()) {
                wakeThread();
            }
        }
        if (batch != null) {
            answer(batch);
        }
    }

    /** Returns false if there is work left, and the turn is then the lane's thread's. */
    private boolean endTurn() {
        Pipeline open = reconnector.pipeline();
        boolean inFlight = open != null && open.hasUnread();
        usedAt = router.scheduler.now();
        synchronized (this) {
            turn = inFlight || !queue.isEmpty() ? Turn.THREAD : Turn.NOBODY;
            return turn == Turn.NOBODY;
        }
    }

    private void wakeThread() {
        if (closed) {
            // The sender may hold a monitor of the engine's, so the answers need another thread.
            router.scheduler.at(0, this::failAll);
        } else {
            LockSupport.unpark(thread);
        }
    }

    /** With no timeout given, the most patient call sets it, so that no call fails for another's haste. */
    private synchronized @Nullable Batch take(int maxBytes, int timeoutMillis) {
        List<Call> calls = new ArrayList<>();
        int bytes = 0;
        int longest = 0;
        for (Call call; (call = queue.peek()) != null && bytes + call.bytes() <= maxBytes; queue.remove()) {
            calls.add(call);
            bytes += call.bytes();
            longest = Math.max(longest, call.timeoutMillis);
        }
        return calls.isEmpty()
                ? null
                : new Batch(
                        calls, bytes, timeoutMillis > 0 ? timeoutMillis : longest, router.limits, server.mayMerge());
    }

    private void run() {
        try {
            while (!closed) {
                if (turn != Turn.THREAD) {
                    LockSupport.park(this);
                    continue;
                }
                Pipeline open = reconnector.pipeline();
                if (open == null) {
                    connect();
                } else {
                    exchange(open);
                }
            }
        } finally {
            reconnector.close();
            closed = true;
            failAll();
        }
    }

    private void connect() {
        Failure failure = reconnector.connect();
        if (failure != null) {
            failQueued(failure, call -> true);
            endTurn();
        } else {
            // A request that outlived its caller would only hold the lock against the next.
            failQueued(STUCK, call -> !call.wanted.getAsBoolean());
        }
    }

    /** The next batch is written before this one is answered, so that Redis works while threads are woken. */
    private void exchange(Pipeline open) {
        if (!open.hasUnread()) {
            open.write(this::takeAll);
        }
        Batch batch = reconnector.read(open);
        open.write(this::takeAll);
        endTurn();
        if (batch != null) {
            answer(batch);
        }
    }

    private @Nullable Batch takeAll() {
        return take(MAX_BATCH_BYTES, 0);
    }

    private void answer(Batch batch) {
        if (batch.mergeWasRefused()) {
            server.stopMerging();
        }
        batch.answer(router.answers, this, server.wasReplaced());
    }

    private void failQueued(Failure failure, Predicate<Call> which) {
        List<Call> calls = new ArrayList<>();
        synchronized (this) {
            queue.removeIf(call -> which.test(call) && calls.add(call));
        }
        router.answers.fail(calls, failure);
    }

    private void failAll() {
        Pipeline open = reconnector.pipeline();
        if (open != null) {
            open.abandon().forEach(this::answer);
        }
        failQueued(CLOSED, call -> true);
    }

    /** Frees calls from a round trip, or an attempt to connect, that no socket timeout ends. */
    void watch(long now, boolean isPrimary) {
        reconnector.cutIfOverdue(now);
        long connecting = reconnector.connectingFor(now);
        if (connecting > (isPrimary ? MILLISECONDS.toNanos(router.limits.timeoutMillis()) : Router.TICK)) {
            Failure known = server.outage();
            failQueued(known != null ? known : STUCK, call -> true);
        }
    }

    /** Tells how long the lane has had nothing to do. */
    long idleFor(long now) {
        return turn == Turn.NOBODY ? now - usedAt : 0;
    }

    /** Tells whether the lane was closed, or its thread has died. */
    boolean isClosed() {
        return closed;
    }

    void close() {
        reconnector.close();
        closed = true;
        thread.interrupt();
    }
}
