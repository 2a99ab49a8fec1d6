package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * A lane's connection across its failures: it reconnects, backs off, and tells the server how Redis is doing. It belongs
 * to the thread that has the lane's turn; any thread may watch or close it.
 */
final class Reconnector {
    private static final long NOT = Long.MAX_VALUE;

    private final Server server;
    private final Router router;
    private volatile @Nullable Pipeline pipeline;
    private volatile long connectingSince = NOT;
    private volatile boolean closed;
    private int failures;
    private long failedAt;

    Reconnector(Server server, Router router) {
        this.server = server;
        this.router = router;
    }

    /** Returns the connection's pipeline; a broken one stays until all its batches are taken. */
    @Nullable
    Pipeline pipeline() {
        return pipeline;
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
            pipeline = new Pipeline(new RedisConnection(router.topology.connect(server.address)), router.scheduler);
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

    /** Reads the oldest batch in flight, if there is one, and drops the connection once it is broken and empty. */
    @Nullable
    Batch read(Pipeline open) {
        Batch batch = open.read();
        if (batch != null && batch.broken == null) {
            judge(open, batch.replies());
        }
        if (open.isBroken() && !open.hasUnread()) {
            // One broken connection may only have been stale. Two in a row are an outage.
            if (failures > 0 && batch != null && batch.broken != null) {
                server.down(Errors.failure(batch.broken, false));
            }
            failed();
            pipeline = null;
        }
        return batch;
    }

    private void judge(Pipeline open, List<Object> replies) {
        boolean served = false;
        for (Object reply : replies) {
            if (Errors.callsForNewConnection(reply)) {
                open.breakOff((Throwable) reply);
                return;
            }
            served |= !(reply instanceof RuntimeException || reply instanceof Failure);
        }
        if (served) {
            failures = 0;
            server.up();
        }
    }

    private void failed() {
        failures++;
        failedAt = router.scheduler.now();
    }

    void cutIfOverdue(long now) {
        Pipeline current = pipeline;
        if (current != null && current.isOverdue(now)) {
            current.breakOff(new JedisConnectionException("no answer in time"));
        }
    }

    long connectingFor(long now) {
        long since = connectingSince;
        return since == NOT ? 0 : now - since;
    }

    void close() {
        closed = true;
        Pipeline current = pipeline;
        if (current != null) {
            current.breakOff(new JedisConnectionException("the connection is closed"));
        }
    }
}
