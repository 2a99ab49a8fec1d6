package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;

/** One Redis server: a lane for renewals alone, a lane for everything else, and whether it answers. */
final class Server {
    private static final System.Logger LOG = System.getLogger(RedisStore.class.getName());
    private static final long PING_AFTER = TimeUnit.SECONDS.toNanos(2);
    private static final long MERGE_PAUSE = TimeUnit.MINUTES.toNanos(10);
    private static final Pattern EVICTS = Pattern.compile("(?s)maxmemory:[1-9].*maxmemory_policy:((?!noeviction)\\S+)");

    final HostAndPort address;
    final Lane commands;
    private final Lane renewals;
    private final Router router;
    private final boolean wasPrimary;
    private final AtomicReference<@Nullable Failure> outage = new AtomicReference<>();
    private volatile boolean answered;
    private volatile boolean standalone;
    private volatile long mergeAgainAt;

    Server(HostAndPort address, Router router) {
        this.address = address;
        this.router = router;
        wasPrimary = router.topology.primaries().contains(address);
        commands = new Lane(this, router, "commands");
        renewals = new Lane(this, router, "renewals");
    }

    /** Connects both lanes before a lock needs them. */
    void start() {
        try {
            commands.start();
            renewals.start();
        } catch (OutOfMemoryError noThread) {
            // A closed server is made anew; one without its threads would stay silent for good.
            close();
            throw noThread;
        }
        ping(commands);
        ping(renewals);
    }

    Lane laneFor(Call call) {
        return Script.RENEW.equals(call.script) ? renewals : commands;
    }

    /** Tells whether calls were routed here as to a primary, and it is one no longer. */
    boolean wasReplaced() {
        return wasPrimary && !router.topology.primaries().contains(address);
    }

    /** Returns false if it should be closed: it has no role and no work, or has lost a thread and must be made anew. */
    boolean watch(long now, boolean isPrimary) {
        boolean needed = isPrimary;
        for (Lane lane : List.of(commands, renewals)) {
            if (lane.isClosed()) {
                return false;
            }
            lane.watch(now, isPrimary);
            long idle = lane.idleFor(now);
            needed |= idle < PING_AFTER;
            if (isPrimary && idle >= (isUp() ? PING_AFTER : Router.TICK)) {
                ping(lane);
            }
        }
        return needed;
    }

    /** Keeps an idle connection open, finds a dead one before a lock does, and tells when an outage is over. */
    private void ping(Lane lane) {
        lane.add(new Call(
                        new CommandArguments(Command.PING), router.limits.timeoutMillis() / 2, pong -> {}, failure -> {
                            if (Errors.isRefusal(failure)) {
                                down(failure);
                            }
                        }))
                .send();
    }

    void up() {
        if (outage.get() != null && outage.getAndSet(null) != null) {
            LOG.log(Level.INFO, this + " answers again");
        }
        if (!answered) {
            firstAnswer();
        }
    }

    private synchronized void firstAnswer() {
        if (!answered) {
            answered = true;
            CommandArguments info = new CommandArguments(Command.INFO);
            commands.add(new Call(info, router.limits.timeoutMillis(), this::learn, notAllowed -> {}))
                    .send();
        }
    }

    /**
     * Tells whether one script may name the keys of several locks. A proxy that shards would run it on the first key's
     * server alone, so this takes a server that says it is standalone and that also lets the node subscribe.
     */
    boolean mayMerge() {
        return standalone && router.subscribed && router.scheduler.now() >= mergeAgainAt;
    }

    void stopMerging() {
        mergeAgainAt = router.scheduler.now() + MERGE_PAUSE;
    }

    private void learn(Object reply) {
        String info = Replies.text(reply);
        standalone = info.contains("_mode:standalone");
        Matcher policy = EVICTS.matcher(info);
        if (policy.find()) {
            LOG.log(
                    Level.WARNING,
                    this + " has maxmemory-policy " + policy.group(1)
                            + ", so it may evict a held lock and let a second holder in: set it to noeviction");
        }
    }

    void down(Failure failure) {
        if (outage.getAndSet(failure) == null && !router.isClosed()) {
            LOG.log(Level.WARNING, "Locks on " + this + " are unavailable until it is back. " + failure.reason());
        }
    }

    @Nullable
    Failure outage() {
        return outage.get();
    }

    boolean isUp() {
        return answered && outage.get() == null;
    }

    void close() {
        commands.close();
        renewals.close();
    }

    @Override
    public String toString() {
        return address.equals(Topology.UNNAMED) ? "Redis" : "Redis at " + address;
    }
}
