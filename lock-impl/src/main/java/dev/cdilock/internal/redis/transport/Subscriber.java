package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.HangUps;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.RedisConnection;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.recovery.TokenFloors;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.time.Threads;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/**
 * Listens on the node's one channel. A Cluster sends every message to all its nodes, so one connection is enough there
 * too. It reads raw replies, which look the same on RESP2 and RESP3, and pings so that a silent link times out.
 *
 * <p>Whatever goes wrong with a push ends the connection, and {@link Pushes#missed} makes up for it.
 */
public final class Subscriber {
    private static final System.Logger LOG = System.getLogger(Errors.LOGGER);
    private static final long PING_EVERY = TimeUnit.SECONDS.toNanos(1);
    private static final long RETRY_REFUSED = TimeUnit.SECONDS.toNanos(10);
    private static final int HANG_UPS_TO_BELIEVE = 5;

    private final String channel;
    private final Pushes pushes;
    private final Topology topology;
    private final BooleanSupplier reachable;
    private final TokenFloors floors;
    private final PushCheck check;
    private final Limits limits;
    private volatile @Nullable Thread thread;
    private volatile @Nullable Subscription subscription;
    private volatile @Nullable RedisConnection connection;
    private volatile boolean closed;
    private long pingedAt;
    private int connects;
    private int failures;
    private boolean warned;

    private record Subscription(RedisConnection connection, HostAndPort address) {}

    /** {@code reachable} tells whether Redis answers other commands. */
    public Subscriber(
            String channel,
            Pushes pushes,
            Topology topology,
            BooleanSupplier reachable,
            TokenFloors floors,
            PushCheck check,
            Limits limits) {
        this.check = check;
        this.floors = floors;
        this.channel = channel;
        this.pushes = pushes;
        this.topology = topology;
        this.reachable = reachable;
        this.limits = limits;
    }

    public void start(Threads threads) {
        thread = threads.start("wake-ups", this::run);
    }

    public boolean isSubscribed() {
        return subscription != null;
    }

    public boolean pushesArrive() {
        return isSubscribed() && !check.isDeaf();
    }

    private void run() {
        while (!closed) {
            long pause = listenOnce();
            // An interrupt would end every pause at once. close() sets its flag first, so that one is not lost.
            Thread.interrupted();
            if (!closed) {
                LockSupport.parkNanos(this, pause);
            }
        }
    }

    /** Returns how long to wait before connecting again. */
    private long listenOnce() {
        List<HostAndPort> primaries = topology.primaries();
        HostAndPort address = primaries.get(Math.floorMod(connects++, primaries.size()));
        RedisConnection opened;
        try {
            opened = new RedisConnection(topology.connect(address));
        } catch (Throwable reportedByTheLanes) {
            return Reconnector.delayAfter(++failures);
        }
        connection = opened;
        try {
            subscribe(opened, address);
            while (!closed) {
                dispatch(opened.readOne(silenceMillis()));
            }
        } catch (JedisDataException refusal) {
            if (subscription == null && reachable.getAsBoolean()) {
                warnOnce(refusal);
                return RETRY_REFUSED;
            }
        } catch (RuntimeException broken) {
            if (subscription == null
                    && failures >= HANG_UPS_TO_BELIEVE
                    && reachable.getAsBoolean()
                    && HangUps.follow(subscribeCommand(), topology, address, limits)) {
                warnOnce(broken);
                return RETRY_REFUSED;
            }
        } finally {
            opened.cut();
            if (subscription != null) {
                subscription = null;
                pushes.missed();
            }
        }
        return Reconnector.delayAfter(++failures);
    }

    private void subscribe(RedisConnection opened, HostAndPort address) {
        if (!closed) {
            opened.exchange(subscribeCommand(), silenceMillis());
            failures = 0;
            subscription = new Subscription(opened, address);
            pushes.missed();
        }
    }

    private CommandArguments subscribeCommand() {
        return new CommandArguments(Command.SUBSCRIBE).add(channel);
    }

    private int silenceMillis() {
        return (int) TimeUnit.NANOSECONDS.toMillis(PING_EVERY) + limits.timeoutMillis();
    }

    private void warnOnce(RuntimeException cause) {
        if (!warned && !closed) {
            warned = true;
            LOG.log(
                    Level.WARNING,
                    "Redis refused SUBSCRIBE (" + cause.getMessage() + "), so lock waiters poll, which is slower."
                            + " Allow the channels " + Keys.channelsLike(channel));
        }
    }

    /** A push is {@code <event> <id> <attempt> <token base> <key>}. */
    private void dispatch(Object reply) {
        if (reply instanceof List<?> parts
                && parts.size() == 3
                && Replies.text(parts.get(0)).equals("message")) {
            String[] words = Replies.text(parts.get(2)).split(" ", 5);
            if (words[0].equals("offer")) {
                pushes.offered(Keys.nameOf(words[4]), words[1]);
            } else if (words[0].equals("grant")) {
                long tokenBase = Long.parseLong(words[3]);
                floors.seen(Keys.bucketOf(words[4]), tokenBase);
                pushes.granted(Keys.nameOf(words[4]), words[1], Integer.parseInt(words[2]), tokenBase);
            } else if (words[0].equals("revoked")) {
                pushes.revoked(Keys.nameOf(words[4]), words[1]);
            } else if (words[0].equals("echo")) {
                check.heard();
            }
        }
    }

    /** Runs on the timer thread, the only one that writes to a subscribed connection. */
    public void watch(long now) {
        Subscription current = subscription;
        if (current == null) {
            return;
        }
        check.watch(current, now);
        // On RESP2 a subscribed connection takes no AUTH, so a new token needs a new connection.
        if (!topology.primaries().contains(current.address())
                || current.connection().takeRenewedLogin() != null) {
            current.connection().cut();
        } else if (now - pingedAt >= PING_EVERY) {
            pingedAt = now;
            try {
                current.connection().write(new CommandArguments(Command.PING));
                current.connection().flush();
            } catch (Throwable broken) {
                current.connection().cut();
            }
        }
    }

    /** Ends the subscription, which may be on a server that the node has left. */
    public void resubscribe() {
        Subscription current = subscription;
        if (current != null) {
            current.connection().cut();
        }
    }

    public void close() {
        closed = true;
        RedisConnection current = connection;
        if (current != null) {
            current.cut();
        }
        Thread running = thread;
        if (running != null) {
            running.interrupt();
        }
    }
}
