package dev.cdilock.internal.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One connection to one server, and the calls that wait for it. Calls that arrive during a round trip share the next.
 *
 * <p>One thread at a time has the turn, and with it the connection: the lane's own thread, or a lone caller. A caller
 * takes the turn only for one batch on an open, idle connection, under its own deadline; connecting is always left to
 * the lane's thread. Whoever ends a turn with calls still queued gives it to the lane's thread. Answers run outside the
 * monitor.
 */
final class Lane implements Outbox {
    private static final int MAX_BATCH = 256;
    private static final Failure CLOSED = new Failure("the connection to Redis is closed", null, false, false);
    private static final Failure STUCK =
            new Failure("Redis could not be reached: no connection yet", null, false, false);

    private final Server server;
    private final Router router;
    private final Link link;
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
        link = new Link(server, router);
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
        synchronized (this) {
            if (queue.isEmpty() || (turn != Turn.NOBODY && !closed)) {
                return;
            }
            if (!closed) {
                turn = Turn.THREAD;
            }
        }
        if (closed) {
            // The sender may hold a monitor of the engine's, so the answers need another thread.
            router.scheduler.at(0, () -> failQueued(CLOSED));
        } else {
            LockSupport.unpark(thread);
        }
    }

    @Override
    public void sendWithin(long nanos) {
        if (turn == Turn.NOBODY && !closed) {
            int millis = (int) Math.min(NANOSECONDS.toMillis(nanos), router.limits.timeoutMillis());
            // An interrupt would close a virtual thread's socket, and a short deadline would fail others' calls.
            if (millis > router.limits.ackMillis() && !VirtualThreads.isCurrent() && takeTurn()) {
                exchangeOnCaller(millis);
                return;
            }
        }
        send();
    }

    private synchronized boolean takeTurn() {
        if (turn != Turn.NOBODY || queue.isEmpty() || !link.isOpen()) {
            return false;
        }
        turn = Turn.CALLER;
        return true;
    }

    private void exchangeOnCaller(int millis) {
        Batch batch;
        try {
            batch = take();
            if (batch != null) {
                // Rounding keeps the socket's timeout the same from call to call.
                link.write(batch, millis - millis % 16);
                link.read(batch);
            }
        } finally {
            endTurn();
        }
        if (batch != null) {
            answer(batch);
        }
    }

    private void answer(Batch batch) {
        batch.answer(router.answers, this, server.wasReplaced());
    }

    private void endTurn() {
        usedAt = router.scheduler.now();
        synchronized (this) {
            turn = queue.isEmpty() ? Turn.NOBODY : Turn.THREAD;
        }
        if (turn == Turn.THREAD && !thread.equals(Thread.currentThread())) {
            LockSupport.unpark(thread);
        }
    }

    private synchronized @Nullable Batch take() {
        if (queue.isEmpty()) {
            return null;
        }
        List<Call> calls = new ArrayList<>(Math.min(queue.size(), MAX_BATCH));
        while (calls.size() < MAX_BATCH && !queue.isEmpty()) {
            calls.add(queue.remove());
        }
        return new Batch(calls, router.limits);
    }

    private void run() {
        try {
            while (!closed) {
                if (turn != Turn.THREAD) {
                    LockSupport.park(this);
                } else if (link.isOpen()) {
                    exchange();
                } else {
                    connect();
                }
            }
        } finally {
            closed = true;
            link.close();
            failQueued(CLOSED);
        }
    }

    private void connect() {
        Failure failure = link.connect();
        if (failure != null) {
            failQueued(failure);
            endTurn();
        }
    }

    /** Each batch is written before the one before it is answered, so that Redis works while threads are woken. */
    private void exchange() {
        Batch sent = writeNext();
        while (sent != null) {
            link.read(sent);
            Batch next = writeNext();
            answer(sent);
            sent = next;
        }
    }

    /** Writes the next batch, or ends the turn if there is none or the connection is gone. */
    private @Nullable Batch writeNext() {
        Batch batch = link.isOpen() ? take() : null;
        if (batch == null) {
            endTurn();
        } else {
            link.write(batch, batch.timeoutMillis());
        }
        return batch;
    }

    private void failQueued(Failure failure) {
        List<Call> calls;
        synchronized (this) {
            calls = List.copyOf(queue);
            queue.clear();
        }
        router.answers.fail(calls, failure);
    }

    /** Frees calls from a round trip, or an attempt to connect, that no socket timeout ends. */
    void watch(long now, boolean isPrimary) {
        link.cutIfOverdue(now);
        long connecting = link.connectingFor(now);
        if (connecting > (isPrimary ? MILLISECONDS.toNanos(router.limits.timeoutMillis()) : Router.TICK)) {
            Failure known = server.outage();
            failQueued(known != null ? known : STUCK);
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
        closed = true;
        link.close();
        thread.interrupt();
    }
}
