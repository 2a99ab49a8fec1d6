package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Pushes;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Listens on the node's one channel. A Cluster sends every message to all its nodes, so one connection is enough there
 * too. It reads raw replies, which look the same on RESP2 and RESP3, and pings so that a silent link times out.
 */
final class Subscriber {
    private static final System.Logger LOG = System.getLogger(RedisStore.class.getName());
    private static final long PING_EVERY = TimeUnit.SECONDS.toNanos(1);
    private static final long RETRY_REFUSED = TimeUnit.SECONDS.toNanos(10);

    private final Router router;
    private final String channel;
    private final Pushes pushes;
    private final Thread thread;
    private volatile @Nullable Subscription subscription;
    private volatile @Nullable RedisConnection connection;
    private volatile boolean closed;
    private long pingedAt;
    private int attempts;
    private int failures;
    private boolean warned;

    private record Subscription(RedisConnection connection, HostAndPort address) {}

    Subscriber(Router router, String channel, Pushes pushes) {
        this.router = router;
        this.channel = channel;
        this.pushes = pushes;
        thread = router.threads.create("wake-ups", this::run);
    }

    void start() {
        thread.start();
    }

    private void run() {
        while (!closed) {
            long pause = listenOnce();
            LockSupport.parkNanos(this, pause);
        }
    }

    /** Returns how long to wait before the next attempt. */
    private long listenOnce() {
        List<HostAndPort> primaries = router.topology.primaries();
        HostAndPort address = primaries.get(Math.floorMod(attempts++, primaries.size()));
        RedisConnection opened;
        try {
            opened = new RedisConnection(router.topology.connect(address));
        } catch (Exception reportedByTheLanes) {
            return Router.reconnectDelay(++failures);
        }
        connection = opened;
        try {
            subscribe(opened, address);
            while (!closed) {
                dispatch(opened.readOne(silenceMillis()));
            }
        } catch (JedisDataException refusal) {
            if (subscription == null && router.isReachable()) {
                warnOnce(refusal);
                return RETRY_REFUSED;
            }
        } catch (RuntimeException broken) {
            // Some proxies refuse SUBSCRIBE by hanging up.
            if (subscription == null && failures >= 5 && router.isReachable()) {
                warnOnce(broken);
            }
        } finally {
            opened.cut();
            if (subscription != null) {
                subscription = null;
                router.subscribed = false;
                pushes.missed();
            }
        }
        return Router.reconnectDelay(++failures);
    }

    private void subscribe(RedisConnection opened, HostAndPort address) {
        if (!closed) {
            opened.write(new CommandArguments(Command.SUBSCRIBE).add(channel));
            opened.flush();
            opened.readOne(silenceMillis());
            failures = 0;
            subscription = new Subscription(opened, address);
            router.subscribed = true;
            pushes.missed();
        }
    }

    private int silenceMillis() {
        return (int) TimeUnit.NANOSECONDS.toMillis(PING_EVERY) + router.limits.timeoutMillis();
    }

    private void warnOnce(RuntimeException cause) {
        if (!warned && !closed) {
            warned = true;
            LOG.log(
                    Level.WARNING,
                    "Redis refused SUBSCRIBE (" + cause.getMessage() + "), so lock waiters poll, which is slower."
                            + " Allow the channels " + channel.substring(0, channel.lastIndexOf(':')) + ":*");
        }
    }

    /** A push is {@code <event> <id> <attempt> <token base> <key>}. */
    private void dispatch(Object reply) {
        if (reply instanceof List<?> parts
                && parts.size() == 3
                && Replies.text(parts.get(0)).equals("message")) {
            String[] words = Replies.text(parts.get(2)).split(" ", 5);
            if (words[0].equals("offer")) {
                pushes.offered(Keys.nameOf(words[4]), words[1], Integer.parseInt(words[2]), Long.parseLong(words[3]));
            } else if (words[0].equals("revoked")) {
                pushes.revoked(Keys.nameOf(words[4]), words[1]);
            }
        }
    }

    /** Runs on the timer thread, the only one that writes to a subscribed connection. */
    void watch() {
        Subscription current = subscription;
        long now = router.scheduler.now();
        if (current == null) {
            return;
        }
        if (!router.topology.primaries().contains(current.address())) {
            current.connection().cut();
        } else if (now - pingedAt >= PING_EVERY) {
            pingedAt = now;
            try {
                current.connection().write(new CommandArguments(Command.PING));
                current.connection().flush();
            } catch (RuntimeException broken) {
                current.connection().cut();
            }
        }
    }

    void close() {
        closed = true;
        RedisConnection current = connection;
        if (current != null) {
            current.cut();
        }
        thread.interrupt();
    }
}
