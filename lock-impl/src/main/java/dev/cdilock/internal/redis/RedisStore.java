package dev.cdilock.internal.redis;

import dev.cdilock.LockInspector;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Outage;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import java.lang.management.ManagementFactory;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;

/** The store as Lua scripts on Redis. */
public final class RedisStore implements Store, AutoCloseable {
    /** The longest lease that may be offered whole, and so the longest that a dead waiter can keep others out. */
    private static final long LONGEST_PUSHED_LEASE_MILLIS = 10_000;

    private static final long LONGEST_START = TimeUnit.SECONDS.toNanos(5);
    private static final long LONGEST_FAREWELL = TimeUnit.MILLISECONDS.toNanos(250);

    /** How long it may take other nodes to give back what an emptied server granted them before they noticed. */
    private static final long SETTLING = TimeUnit.SECONDS.toNanos(1);

    private static final Failure NOT_RECLAIMED_YET =
            new Failure("Redis's new primary has not taken it back yet", null, false, false);
    private static final long START_POLL = TimeUnit.MILLISECONDS.toNanos(2);

    private final Keys keys;
    private final Limits limits;
    private final Topology topology;
    private final Router router;
    private final KnownPrimaries known;
    private final Greeter greeter;
    private final Confirmation confirmation;
    private final SentinelWatch sentinels;
    private final TokenFloors floors;
    private final boolean recovers;
    private final boolean takesPushedGrants;
    private final Scheduler scheduler;
    private final Threads threads;
    private final String nodeId = randomId();
    private final String nodeName;
    private final AtomicLong ids = new AtomicLong();
    private volatile @Nullable Subscriber subscriber;
    private volatile @Nullable Pushes engine;

    /** The supplier gives a Jedis pool or client, a URL, or settings that name the Redis. It is asked again later if Redis makes it throw. */
    public RedisStore(Supplier<?> client, LockSettings settings, Scheduler scheduler, Threads threads) {
        Preload.run();
        this.scheduler = scheduler;
        this.threads = threads;
        keys = new Keys(settings.prefix());
        limits = Limits.of(settings);
        nodeName = settings.nodeName()
                .orElseGet(() -> ManagementFactory.getRuntimeMXBean().getName().replaceAll("\\s", "_"));
        topology = Clients.topologyOf(client, settings);
        known = new KnownPrimaries(topology, scheduler, this::newPrimary);
        Roster roster = new Roster(
                nodeId, keys, settings, () -> Objects.requireNonNull(engine).hasReclaimed());
        greeter = new Greeter(topology, known, roster, keys, scheduler, settings);
        recovers = !settings.recoveryWindow().isZero();
        // Replicas acknowledge a grant only behind the request that made it.
        takesPushedGrants = settings.replicaAcks() == 0;
        confirmation = new Confirmation(topology);
        sentinels = new SentinelWatch(topology, confirmation, limits, scheduler, threads);
        router = new Router(
                topology, greeter, known, roster, confirmation, keys, this::isSubscribed, limits, scheduler, threads);
        floors = new TokenFloors(keys, router::queue, scheduler, limits.timeoutMillis());
    }

    /** 96 random bits, in characters that are neither a dot nor a space. */
    private static String randomId() {
        byte[] bits = new byte[12];
        new SecureRandom().nextBytes(bits);
        return Base64.getUrlEncoder().encodeToString(bits);
    }

    /** Starts connecting, on the library's threads. */
    public void start(Pushes pushes) {
        String channel = keys.channel(nodeId);
        PushCheck check = new PushCheck(channel, this::publishEcho, pushes::missed, scheduler);
        Subscriber started = new Subscriber(channel, pushes, topology, router::isReachable, floors, check, limits);
        engine = pushes;
        subscriber = started;
        router.watch();
        started.start(threads);
        scheduler.every(Limits.WATCH_PERIOD, router::watch);
        scheduler.every(Limits.WATCH_PERIOD, sentinels::watch);
        scheduler.every(Limits.WATCH_PERIOD, () -> started.watch(scheduler.now()));
        if (recovers) {
            scheduler.every(
                    AddressProbe.PERIOD,
                    new AddressProbe(
                            topology, greeter, threads, found -> router.leaveOthersThan(Topology.UNNAMED, found)));
        }
    }

    /**
     * Waits until the first attempts to connect have ended, well or not, and a short recovery window with them. That
     * takes at most a few seconds.
     *
     * @throws IllegalStateException if Redis has said that it lacks a command that locks need, or may evict them
     */
    public void awaitStart() {
        long deadline = scheduler.now() + LONGEST_START;
        scheduler.await(() -> router.hasStarted() && !router.recoversUntilBefore(deadline), deadline, START_POLL);
        router.unfitness().ifPresent(failure -> {
            throw new IllegalStateException("cdi-lock cannot use this Redis. " + failure.reason(), failure.cause());
        });
    }

    private void publishEcho(Consumer<Object> onReply) {
        CommandArguments echo = Script.CHECK.command(keys.absentKeyOf(0), keys.channel(nodeId));
        router.queueAt(topology.primary(0), new Call(echo, limits.timeoutMillis(), onReply, failure -> {}))
                .send();
    }

    /** The timer thread does the rest, since it tries again after an error. */
    private void newPrimary(HostAndPort address, String identity) {
        router.leaveOthersThan(address, identity);
        router.leaveReplaced(identity);
        scheduler.at(0, () -> {
            Objects.requireNonNull(engine).primaryChanged();
            floors.restore(bucket -> topology.primary(bucket).equals(address));
        });
        if (address.equals(Topology.UNNAMED)) {
            Objects.requireNonNull(subscriber).resubscribe();
        }
    }

    @Override
    public String newId(Terms terms) {
        String id = nodeId + "." + ids.incrementAndGet();
        // An offer records no minHold: only a request that Redis answers does.
        boolean isPushable =
                takesPushedGrants && terms.minHoldMillis() == 0 && terms.leaseMillis() <= LONGEST_PUSHED_LEASE_MILLIS;
        return isPushable ? id + "/" + terms.leaseMillis() : id;
    }

    @Override
    public Outbox acquire(
            String name, String id, int attempt, Terms terms, Demand demand, Label label, AcquireAnswer answer) {
        Argument[] arguments =
                ScriptArguments.toAcquire(id, attempt, terms, demand, StoredLabel.encode(label, nodeName));
        Keys.Key key = keys.of(name);
        Call call = new Call(
                Script.ACQUIRE,
                key,
                arguments,
                limits.timeoutMillis(),
                reply -> answer(key, reply, answer),
                answer::failed);
        call.wanted = answer::isWanted;
        return router.queue(call);
    }

    private void answer(Keys.Key key, Object reply, AcquireAnswer answer) {
        if (reply instanceof List<?> refusal) {
            answer.refused(Replies.refusal(refusal));
        } else {
            Replies.Granted granted = Replies.granted(reply);
            floors.seen(key.bucket(), granted.tokenBase());
            answer.granted(granted.tokenBase(), granted.take());
        }
    }

    @Override
    public Outbox renew(String name, Renewal renewal, Label label, HeldAnswer answer) {
        Keys.Key key = keys.of(name);
        Argument stored = StoredLabel.encode(label, nodeName);
        Window window = windowToReclaim(key, renewal);
        // An exclusive reclaim succeeds wherever a renewal would, which halves the work for a node with many leases.
        if (window != null && renewal.terms().permits() == Terms.EXCLUSIVE) {
            return reclaim(key, renewal, window, stored, answer);
        }
        Script script = renewal.resizes() ? Script.RESIZE : Script.RENEW;
        Argument[] arguments = renewal.resizes()
                ? ScriptArguments.toResize(renewal, stored)
                : ScriptArguments.toRenew(renewal, stored);
        Consumer<Object> onReply = reply -> {
            boolean wasHeld = Replies.isYes(reply);
            Window open = wasHeld ? null : windowToReclaim(key, renewal);
            if (open == null) {
                answer.answered(wasHeld);
            } else {
                reclaim(key, renewal, open, stored, answer).send();
            }
        };
        return router.queue(new Call(script, key, arguments, timeoutOf(renewal), onReply, answer::failed));
    }

    private @Nullable Window windowToReclaim(Keys.Key key, Renewal renewal) {
        return known.windowToReclaim(topology.primary(key.bucket()), renewal.confirmedAt());
    }

    /** A silent connection is replaced while a third of the lease is still left. */
    private int timeoutOf(Renewal renewal) {
        return (int) Math.min(limits.timeoutMillis(), Math.max(renewal.terms().leaseMillis() / 3, 100));
    }

    /** A refusal is not final if it may have come after the end that was sent, or the window has only just been met. */
    private Outbox reclaim(Keys.Key key, Renewal renewal, Window window, Argument label, HeldAnswer answer) {
        long earliestEnd = window.earliestEnd();
        Consumer<Object> onReply = reply -> {
            long now = scheduler.now();
            boolean wasHeld = Replies.isYes(reply);
            if (!wasHeld && (now >= earliestEnd || now - window.metAt < SETTLING)) {
                answer.failed(NOT_RECLAIMED_YET);
            } else {
                answer.answered(wasHeld);
            }
        };
        Argument[] arguments = ScriptArguments.toReclaim(renewal, window.opened, window.ends, label);
        return router.queue(new Call(Script.RECLAIM, key, arguments, timeoutOf(renewal), onReply, answer::failed));
    }

    @Override
    public Outbox release(String name, String id, boolean tombstone, boolean unreceived, HeldAnswer answer) {
        Argument[] arguments = ScriptArguments.toRelease(id, tombstone, unreceived);
        return router.queue(new Call(
                Script.RELEASE,
                keys.of(name),
                arguments,
                limits.timeoutMillis(),
                reply -> answer.answered(Replies.isYes(reply)),
                answer::failed));
    }

    @Override
    public Outbox raiseTokens(String name, long tokenBase) {
        return floors.raise(keys.of(name).bucket(), tokenBase);
    }

    @Override
    public long primaryChangedAt() {
        return known.changedAt();
    }

    @Override
    public long primaryConfirmedAt() {
        return confirmation.confirmedAt();
    }

    @Override
    public boolean mayReclaim(String name, long confirmedAt) {
        return known.windowToReclaim(topology.primary(keys.of(name).bucket()), confirmedAt) != null;
    }

    @Override
    public boolean pushesArrive() {
        Subscriber current = subscriber;
        return current != null && current.pushesArrive();
    }

    private boolean isSubscribed() {
        Subscriber current = subscriber;
        return current != null && current.isSubscribed();
    }

    public LockInspector inspector(Pushes pushes) {
        return new RedisInspector(router, topology, limits, keys, pushes);
    }

    @Override
    public boolean isReachable() {
        return router.isReachable();
    }

    /** Tells, with no I/O, whether a primary refused a write when it was last asked. */
    public boolean refusesWrites() {
        return router.isRefused();
    }

    @Override
    public @Nullable Outage outage(String name) {
        return router.outageAt(topology.primary(keys.of(name).bucket()));
    }

    /** The engine must be closed first, so that no lease is valid. */
    @Override
    public void close() {
        scheduler.await(router.leave(), scheduler.now() + LONGEST_FAREWELL, START_POLL);
        router.close();
        sentinels.close();
        Subscriber current = subscriber;
        if (current != null) {
            current.close();
        }
        topology.close();
    }
}
