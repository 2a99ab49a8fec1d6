package dev.cdilock.internal.redis.transport;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.internal.redis.connect.RedisConnection;
import dev.cdilock.internal.time.Scheduler;
import java.util.ArrayDeque;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The batches in flight on one connection, in order. One thread at a time reads, and writes between reads. On a slow
 * network other threads may also write during a read, so that their calls do not first wait out a round trip.
 *
 * <p>Replies are matched to calls by position alone. So once anything has gone wrong on the connection, no reply read
 * from it counts any more, and that is checked under the monitor, which those other threads hold while they
 * write. It is a monitor because the JVM releases one even when the stack overflows. After a method has thrown, the
 * pipeline must be {@linkplain #breakOff broken off}.
 */
final class Pipeline {
    /** On a quicker network, waiting for the next batch is cheaper than a system call for each few calls. */
    private static final long SLOW = MICROSECONDS.toNanos(250);

    private static final int BATCHES_PER_TRIP = 6;

    /** What a socket's send buffer takes without blocking, even if the network is gone. */
    static final int UNBLOCKED_BYTES = 16 * 1_024;

    private static final long NEVER = Long.MAX_VALUE;

    private final RedisConnection connection;
    private final Scheduler scheduler;
    private final ArrayDeque<Batch> unread = new ArrayDeque<>();
    private @Nullable Batch reading;
    private int bytes;
    private long quickestTrip = NEVER;
    private volatile long overlapAt = NEVER;
    private volatile long overdueAt = NEVER;
    private volatile @Nullable Throwable broken;

    /** The thread that reads may block when it writes, so it does so outside the monitor and sets this instead. */
    private volatile boolean readerWrites;

    Pipeline(RedisConnection connection, Scheduler scheduler) {
        this.connection = connection;
        this.scheduler = scheduler;
    }

    /** Writes the source's next batch, if it has one. For the thread that reads. */
    void write(Supplier<@Nullable Batch> source) {
        Batch batch = startWriting(source);
        if (batch != null) {
            write(batch);
            // If this is not reached, no other thread may write behind what is half written.
            readerWrites = false;
        }
    }

    private synchronized @Nullable Batch startWriting(Supplier<@Nullable Batch> source) {
        readerWrites = true;
        Batch batch = broken == null ? source.get() : null;
        if (batch == null) {
            readerWrites = false;
        } else {
            expect(batch);
        }
        return batch;
    }

    /** Tells whether {@link #overlap} is worth trying now. */
    boolean wantsOverlap() {
        long instant = overlapAt;
        return instant != NEVER && scheduler.now() >= instant;
    }

    /** Writes a batch of at most the given bytes behind those in flight, if that cannot block. */
    synchronized void overlap(IntFunction<@Nullable Batch> source) {
        if (readerWrites || broken != null || !hasUnread()) {
            return;
        }
        try {
            Batch batch = source.apply(UNBLOCKED_BYTES - bytes);
            if (batch != null) {
                expect(batch);
                write(batch);
            }
        } catch (Throwable e) {
            // A batch that is expected and was not written would get the next one's replies.
            broken = e;
            throw e;
        }
    }

    private void expect(Batch batch) {
        long now = scheduler.now();
        // A caller that does not wait for its release may be back at once, and should not lose a round trip to it.
        boolean isLoneRelease = !hasUnread() && batch.isOneRelease();
        unread.add(batch);
        bytes += batch.bytes;
        batch.sentAt = now;
        if (reading == null) {
            overdueAt = now + MILLISECONDS.toNanos(batch.timeoutMillis);
        }
        overlapAt = quickestTrip == NEVER || quickestTrip < SLOW
                ? NEVER
                : now + (isLoneRelease ? 0 : quickestTrip / BATCHES_PER_TRIP);
    }

    private void write(Batch batch) {
        try {
            batch.write(connection);
        } catch (Throwable e) {
            breakOff(e);
        }
    }

    /** Reads the oldest batch's replies, or fails it. Returns null if nothing is in flight. */
    @Nullable
    Batch read() {
        Batch batch = startReading();
        if (batch == null) {
            return null;
        }
        try {
            if (broken == null) {
                batch.read(connection);
            } else {
                connection.cut();
            }
        } catch (Throwable e) {
            breakOff(e);
        }
        endReading(batch);
        return batch;
    }

    private synchronized @Nullable Batch startReading() {
        if (reading != null) {
            breakOff(new IllegalStateException("a reply was left unread"));
            return reading;
        }
        reading = unread.poll();
        if (reading != null) {
            overdueAt = scheduler.now() + MILLISECONDS.toNanos(reading.timeoutMillis);
        }
        return reading;
    }

    private synchronized void endReading(Batch batch) {
        reading = null;
        overdueAt = NEVER;
        bytes -= batch.bytes;
        quickestTrip = Math.min(quickestTrip, scheduler.now() - batch.sentAt);
        batch.broken = broken;
    }

    synchronized boolean hasUnread() {
        return reading != null || !unread.isEmpty();
    }

    boolean isBroken() {
        return broken != null;
    }

    /** A socket's timeout covers neither a blocked write nor a reply that trickles in. */
    boolean isOverdue(long now) {
        return now > overdueAt;
    }

    /** Ends the connection, from any thread. */
    void breakOff(Throwable cause) {
        if (broken == null) {
            broken = cause;
        }
        connection.cut();
    }
}
