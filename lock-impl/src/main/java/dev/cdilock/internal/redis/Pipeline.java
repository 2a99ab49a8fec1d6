package dev.cdilock.internal.redis;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.internal.time.Scheduler;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The batches in flight on one connection, in order. One thread at a time reads, and writes between reads. On a slow
 * network other threads may also write during a read, so that their calls do not first wait out a round trip.
 *
 * <p>Replies are matched to calls by position alone. So once anything has gone wrong on the connection, no reply read
 * from it counts any more, and that is checked under the writers' lock.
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
    private final ReentrantLock lock = new ReentrantLock();
    private final ArrayDeque<Batch> unread = new ArrayDeque<>();
    private @Nullable Batch reading;
    private int bytes;
    private long quickestTrip = NEVER;
    private volatile long overlapAt = NEVER;
    private volatile long overdueAt = NEVER;
    private volatile @Nullable Throwable broken;

    Pipeline(RedisConnection connection, Scheduler scheduler) {
        this.connection = connection;
        this.scheduler = scheduler;
    }

    /** Writes the source's next batch, if it has one. For the thread that reads. */
    void write(Supplier<@Nullable Batch> source) {
        lock.lock();
        try {
            Batch batch = broken == null ? source.get() : null;
            if (batch != null) {
                write(batch);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Tells whether {@link #overlap} is worth trying now. */
    boolean wantsOverlap() {
        long instant = overlapAt;
        return instant != NEVER && scheduler.now() >= instant;
    }

    /** Writes a batch of at most the given bytes behind those in flight, if that cannot block. */
    void overlap(IntFunction<@Nullable Batch> source) {
        if (lock.tryLock()) {
            try {
                Batch batch = hasUnread() && broken == null ? source.apply(UNBLOCKED_BYTES - bytes) : null;
                if (batch != null) {
                    write(batch);
                }
            } finally {
                lock.unlock();
            }
        }
    }

    private void write(Batch batch) {
        long now = scheduler.now();
        unread.add(batch);
        bytes += batch.bytes;
        batch.sentAt = now;
        if (reading == null) {
            overdueAt = now + MILLISECONDS.toNanos(batch.timeoutMillis);
        }
        overlapAt = quickestTrip == NEVER || quickestTrip < SLOW ? NEVER : now + quickestTrip / BATCHES_PER_TRIP;
        try {
            batch.write(connection);
        } catch (RuntimeException | Error e) {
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
            }
        } catch (RuntimeException | Error e) {
            breakOff(e);
        }
        lock.lock();
        try {
            reading = null;
            overdueAt = NEVER;
            bytes -= batch.bytes;
            quickestTrip = Math.min(quickestTrip, scheduler.now() - batch.sentAt);
            batch.broken = broken;
        } finally {
            lock.unlock();
        }
        return batch;
    }

    private @Nullable Batch startReading() {
        lock.lock();
        try {
            if (reading != null) {
                // An Error ended the last read somewhere in the middle.
                breakOff(new IllegalStateException("a reply was left unread"));
                return reading;
            }
            reading = unread.poll();
            if (reading != null) {
                overdueAt = scheduler.now() + MILLISECONDS.toNanos(reading.timeoutMillis);
            }
            return reading;
        } finally {
            lock.unlock();
        }
    }

    boolean hasUnread() {
        lock.lock();
        try {
            return reading != null || !unread.isEmpty();
        } finally {
            lock.unlock();
        }
    }

    /** Takes the batches that nobody will read, once the pipeline is broken off for good. */
    List<Batch> abandon() {
        lock.lock();
        try {
            List<Batch> batches = List.copyOf(unread);
            unread.clear();
            batches.forEach(batch -> batch.broken = broken);
            return batches;
        } finally {
            lock.unlock();
        }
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
