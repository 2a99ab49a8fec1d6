package dev.cdilock.internal.redis.transport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.RedisConnection;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.recovery.Greeting;
import dev.cdilock.internal.redis.recovery.PrimaryHandshake;
import dev.cdilock.internal.redis.recovery.ServerInfo;
import dev.cdilock.internal.redis.recovery.Window;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.time.Scheduler;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisConnectionException;

/**
 * A lane's connection across its failures: it reconnects, backs off, and reports how the server is doing. It belongs
 * to the thread that has the lane's turn; any thread may watch or close it.
 */
final class Reconnector {
    private static final long NOT = Long.MAX_VALUE;

    private final HostAndPort address;
    private final Topology topology;
    private final PrimaryHandshake handshake;
    private final Dialer dialer;
    private final ServerStatus status;
    private final Scheduler scheduler;
    private volatile @Nullable Pipeline pipeline;
    private volatile @Nullable RedisConnection latest;
    private volatile Greeting greeting = Greeting.NONE;
    private volatile long connectingSince = NOT;
    private volatile boolean closed;
    private int failures;
    private long failedAt;
    private long reportedAttempt = NOT;

    Reconnector(HostAndPort address, ServerStatus status, TransportContext context) {
        this.address = address;
        this.status = status;
        topology = context.topology();
        handshake = context.recovery().handshake();
        scheduler = context.scheduler();
        dialer = new Dialer(context.threads());
    }

    /** The pause before connecting again: none after one failure, then doubling to half a second. */
    static long delayAfter(int failures) {
        return failures <= 1 ? 0 : MILLISECONDS.toNanos(Math.min(500, 8L << Math.min(failures, 10)));
    }

    /** Returns the connection's pipeline; a broken one stays until all its batches are taken. */
    @Nullable
    Pipeline pipeline() {
        return pipeline;
    }

    /** What the latest connection learned of its server. */
    Greeting greeting() {
        return greeting;
    }

    /** See {@link RedisConnection#takeRenewedLogin}. */
    @Nullable
    CommandArguments takeRenewedLogin() {
        RedisConnection connection = latest;
        return connection == null ? null : connection.takeRenewedLogin();
    }

    /** Ends the connection if it is to some other server than the one that the address leads to now. */
    void cutUnless(String identity) {
        Pipeline current = pipeline;
        if (current != null && greeting.isOtherThan(identity)) {
            current.breakOff(new JedisConnectionException("it has a new primary"));
        }
    }

    /** Ends the connection if it has read a record that the server no longer has. */
    void cutIfItRead(Window gone) {
        Pipeline current = pipeline;
        if (current != null && gone.equals(greeting.window())) {
            current.breakOff(new Greeting.Emptied());
        }
    }

    void cut(String why) {
        Pipeline current = pipeline;
        if (current != null) {
            current.breakOff(new JedisConnectionException(why));
        }
    }

    boolean isConnected() {
        Pipeline current = pipeline;
        return current != null && !current.isBroken();
    }

    /** Waits out the back-off and connects. Returns why not, or null. */
    @Nullable
    Failure connect() {
        connectingSince = scheduler.now();
        try {
            long retryAt = failedAt + delayAfter(failures);
            while (!closed && scheduler.now() < retryAt) {
                LockSupport.parkNanos(this, retryAt - scheduler.now());
            }
            int failed = failures;
            PrimaryHandshake.Opened opened = closed ? null : dialer.dial(othersHang -> attempt(failed, othersHang));
            if (opened == null) {
                failures = 0;
                return new Failure("Redis has a new primary", null, false, false);
            }
            Greeting greeted = handshake.greet(address, opened);
            ServerInfo info = greeted.info();
            if (info != null) {
                status.check(info, connectingSince);
            }
            greeting = greeted;
            latest = opened.connection();
            pipeline = new Pipeline(opened.connection(), scheduler);
            if (closed) {
                close();
            }
            return null;
        } catch (Throwable e) {
            failed();
            reportOutage(e);
            return Errors.failure(e, false);
        } finally {
            connectingSince = NOT;
        }
    }

    private PrimaryHandshake.@Nullable Opened attempt(int failed, boolean othersHang) throws Exception {
        // A refresh can be slow, so a connection that was only stale is replaced without one.
        if (failed > 1 || othersHang) {
            topology.refresh(address);
        }
        return closed || ((failed > 0 || othersHang) && status.wasReplaced()) ? null : handshake.open(address);
    }

    /** Reads the oldest batch in flight, if there is one, and drops the connection once it is broken and empty. */
    @Nullable
    Batch read(Pipeline open) {
        Batch batch = open.read();
        if (batch != null && batch.broken == null) {
            judge(open, batch.replies());
        }
        if (open.isBroken() && !open.hasUnread() && forget(open)) {
            // One broken connection may only have been stale. Two in a row are an outage.
            if (failures > 1 && batch != null && batch.broken != null) {
                reportOutage(batch.broken);
            }
        }
        return batch;
    }

    /** A caller that has lost the turn may come here late, and must leave a newer connection alone. */
    private synchronized boolean forget(Pipeline broken) {
        if (!broken.equals(pipeline)) {
            return false;
        }
        failed();
        pipeline = null;
        return true;
    }

    /** A full stack or heap says nothing about the server. */
    private void reportOutage(Throwable cause) {
        if (!(cause instanceof VirtualMachineError)) {
            status.down(Errors.failure(cause, false));
        }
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
            status.up();
        }
    }

    private void failed() {
        failures++;
        failedAt = scheduler.now();
    }

    void cutIfOverdue(long now) {
        Pipeline current = pipeline;
        if (current != null && current.isOverdue(now)) {
            current.breakOff(new JedisConnectionException("no answer in time"));
        }
    }

    /**
     * Counts an attempt to connect that hangs as an outage, since the client's own timeout may never end it. It does so
     * once, as the other lane may still get answers. For the timer thread.
     */
    void reportHanging(Failure failure) {
        long since = connectingSince;
        if (since != NOT && since != reportedAttempt && status.isUp()) {
            status.down(failure);
            reportedAttempt = since;
        }
    }

    long connectingFor(long now) {
        long since = connectingSince;
        return since == NOT ? 0 : now - since;
    }

    void close() {
        closed = true;
        cut("the connection is closed");
    }
}
