package dev.cdilock.internal.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.internal.store.Failure;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A lane's connection across its failures. It belongs to the thread that has the lane's turn; any thread may cut it. */
final class Link {
    private static final long NOT = Long.MAX_VALUE;

    private final Server server;
    private final Router router;
    private volatile @Nullable Wire wire;
    private volatile long overdueAt = NOT;
    private volatile long connectingSince = NOT;
    private volatile boolean closed;

    private int failures;
    private long failedAt;

    Link(Server server, Router router) {
        this.server = server;
        this.router = router;
    }

    boolean isOpen() {
        return wire != null;
    }

    /** Waits out the back-off and connects. Returns why not, or null. */
    @Nullable
    Failure connect() {
        connectingSince = router.scheduler.now();
        try {
            long retryAt = failedAt + Router.reconnectDelay(failures);
            while (!closed && router.scheduler.now() < retryAt) {
                LockSupport.parkNanos(this, retryAt - router.scheduler.now());
            }
            // A refresh can be slow, so a connection that was only stale is replaced without one.
            if (failures > 1) {
                router.topology.refresh();
            }
            if (closed || (failures > 0 && server.wasReplaced())) {
                failures = 0;
                return new Failure("Redis has a new primary", null, false, false);
            }
            wire = new Wire(router.topology.connect(server.address));
            if (closed) {
                close();
            }
            return null;
        } catch (Exception | LinkageError e) {
            Failure failure = Errors.failure(e, false);
            failed();
            server.down(failure);
            return failure;
        } finally {
            connectingSince = NOT;
        }
    }

    void write(Batch batch, int timeoutMillis) {
        if (overdueAt != NOT) {
            // An Error kept the last turn from reading its replies, which this batch must not take for its own.
            cut();
        }

        overdueAt = router.scheduler.now() + MILLISECONDS.toNanos(timeoutMillis);
        batch.write(Objects.requireNonNull(wire), timeoutMillis);
    }

    void read(Batch batch) {
        batch.read(Objects.requireNonNull(wire));
        overdueAt = NOT;
        Throwable broken = batch.broken();
        if (broken != null) {

            // One broken connection may only have been stale. Two in a row are an outage.
            if (failures > 0) {
                server.down(Errors.failure(broken, false));
            }
            failed();
            return;
        }
        boolean served = false;
        for (Object reply : batch.replies()) {
            if (Errors.callsForNewConnection(reply)) {
                failed();
                return;
            }
            served |= !(reply instanceof RuntimeException);
        }
        if (served) {
            failures = 0;
            server.up();
        }
    }

    private void failed() {
        failures++;
        failedAt = router.scheduler.now();
        cut();
        wire = null;
    }

    /** A socket's timeout covers neither a blocked write nor a reply that trickles in. */
    void cutIfOverdue(long now) {
        if (now > overdueAt) {
            cut();
        }
    }

    long connectingFor(long now) {
        long since = connectingSince;
        return since == NOT ? 0 : now - since;
    }

    private void cut() {
        Wire current = wire;
        if (current != null) {
            current.cut();
        }
    }

    void close() {
        closed = true;
        cut();
    }
}
