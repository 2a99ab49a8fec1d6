package dev.cdilock.internal.redis.recovery;

import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.RedisConnection;
import dev.cdilock.internal.redis.connect.Sentinels;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisException;

/**
 * Asks each Sentinel for the primary twice a second. Jedis relies on one announcement, which can be lost, and which in
 * a failover by hand comes seconds after other nodes have moved.
 *
 * <p>Each Sentinel has a thread, so that a silent one delays no other's answer.
 */
public final class SentinelWatch {
    private static final long PERIOD = TimeUnit.MILLISECONDS.toNanos(500);

    /** A Sentinel counts as answering for this long. */
    private static final long FRESH = TimeUnit.SECONDS.toNanos(2);

    private final Topology topology;
    private final Confirmation confirmation;
    private final Limits limits;
    private final Scheduler scheduler;
    private final Threads threads;
    private final List<Asker> askers = new CopyOnWriteArrayList<>();
    private final Map<HostAndPort, Word> words = new HashMap<>();
    private volatile boolean closed;
    private HostAndPort primary = Topology.UNNAMED;
    private long primarySince;

    private record Word(HostAndPort primary, long askedAt, long heardAt) {}

    public SentinelWatch(
            Topology topology, Confirmation confirmation, Limits limits, Scheduler scheduler, Threads threads) {
        this.topology = topology;
        this.confirmation = confirmation;
        this.limits = limits;
        this.scheduler = scheduler;
        this.threads = threads;
    }

    /** Starts the threads, once the topology has turned out to have Sentinels. For the timer thread. */
    public void watch() {
        Sentinels sentinels = topology.sentinels();
        while (sentinels != null
                && !closed
                && askers.size() < sentinels.addresses().size()) {
            Asker asker = new Asker(sentinels, sentinels.addresses().get(askers.size()));
            asker.thread = threads.start("sentinel", asker);
            askers.add(asker);
        }
    }

    /**
     * It takes most of all the Sentinels to move the client, since one that was cut off still names the old primary. An
     * answer from before the client last moved says nothing against that move.
     */
    private synchronized void heard(Sentinels sentinels, HostAndPort sentinel, HostAndPort named, long askedAt) {
        long now = scheduler.now();
        if (!primary.equals(topology.primary(0))) {
            primary = topology.primary(0);
            primarySince = now;
        }
        words.put(sentinel, new Word(named, askedAt, now));
        words.values().removeIf(word -> now - word.heardAt() > FRESH);
        List<Long> agreeing = words.values().stream()
                .filter(word -> word.primary().equals(named))
                .map(Word::askedAt)
                .sorted(Comparator.reverseOrder())
                .toList();
        int most = sentinels.addresses().size() / 2 + 1;
        if (!named.equals(primary)) {
            if (agreeing.stream().filter(asked -> asked > primarySince).count() >= most) {
                sentinels.announce().accept(named);
            }
        } else if (agreeing.size() >= most) {
            confirmation.bySentinels(agreeing.get(most - 1));
        }
    }

    public void close() {
        closed = true;
        for (Asker asker : askers) {
            asker.disconnect();
            LockSupport.unpark(asker.thread);
        }
    }

    private final class Asker implements Runnable {
        private final Sentinels sentinels;
        private final HostAndPort address;
        private volatile @Nullable RedisConnection connection;
        private volatile @Nullable Thread thread;

        Asker(Sentinels sentinels, HostAndPort address) {
            this.sentinels = sentinels;
            this.address = address;
        }

        @Override
        public void run() {
            try {
                while (!closed) {
                    long next = scheduler.now() + PERIOD;
                    ask();
                    scheduler.await(() -> closed, next, PERIOD);
                }
            } finally {
                disconnect();
            }
        }

        private void ask() {
            try {
                RedisConnection open = connection;
                if (open == null) {
                    open = new RedisConnection(new Connection(address, sentinels.config()));
                    connection = open;
                }
                long askedAt = scheduler.now();
                if (!closed
                        && open.exchange(Sentinels.question(sentinels.master()), limits.timeoutMillis())
                                instanceof List<?> reply) {
                    HostAndPort named =
                            new HostAndPort(Replies.text(reply.get(0)), Integer.parseInt(Replies.text(reply.get(1))));
                    heard(sentinels, address, named, askedAt);
                }
            } catch (JedisException noAnswer) {
                disconnect();
            }
        }

        void disconnect() {
            RedisConnection open = connection;
            connection = null;
            if (open != null) {
                open.cut();
            }
        }
    }
}
