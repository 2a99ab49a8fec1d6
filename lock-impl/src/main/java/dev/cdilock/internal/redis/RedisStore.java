package dev.cdilock.internal.redis;

import dev.cdilock.LockInspector;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.connect.Clients;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.recovery.AddressProbe;
import dev.cdilock.internal.redis.recovery.Recovery;
import dev.cdilock.internal.redis.recovery.Renewals;
import dev.cdilock.internal.redis.recovery.SentinelWatch;
import dev.cdilock.internal.redis.recovery.TokenFloors;
import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.redis.script.ScriptArguments;
import dev.cdilock.internal.redis.script.StoredLabel;
import dev.cdilock.internal.redis.transport.PushCheck;
import dev.cdilock.internal.redis.transport.Router;
import dev.cdilock.internal.redis.transport.Subscriber;
import dev.cdilock.internal.redis.transport.TransportContext;
import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Marks;
import dev.cdilock.internal.store.Outage;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Request;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import java.lang.management.ManagementFactory;
import java.security.SecureRandom;
import java.util.ArrayList;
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

    /** Keeps one run of the script, during which Redis serves nobody else, under a millisecond. */
    private static final int MOST_NAMES_IN_ORDER = 64;

    private static final long LONGEST_START = TimeUnit.SECONDS.toNanos(5);
    private static final long LONGEST_FAREWELL = TimeUnit.MILLISECONDS.toNanos(250);

    private static final long START_POLL = TimeUnit.MILLISECONDS.toNanos(2);

    private final Keys keys;
    private final Limits limits;
    private final Topology topology;
    private final Router router;
    private final Recovery recovery;
    private final Renewals renewals;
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
        this.scheduler = scheduler;
        this.threads = threads;
        keys = new Keys(settings.prefix());
        limits = Limits.of(settings);
        nodeName = settings.nodeName()
                .orElseGet(() -> ManagementFactory.getRuntimeMXBean().getName().replaceAll("\\s", "_"));
        topology = Clients.topologyOf(client, settings);
        recovery = Recovery.of(
                nodeId,
                topology,
                settings,
                scheduler,
                () -> Objects.requireNonNull(engine).hasReclaimed(),
                this::newPrimary);
        recovers = !settings.recoveryWindow().isZero();
        // Replicas acknowledge a grant only behind the request that made it.
        takesPushedGrants = settings.replicaAcks() == 0;
        sentinels = new SentinelWatch(topology, recovery.confirmation(), limits, scheduler, threads);
        router = new Router(
                new TransportContext(topology, keys, recovery, limits, scheduler, threads, this::isSubscribed));
        renewals = new Renewals(recovery.primaries(), limits, scheduler, router::queue);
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
                            topology,
                            recovery.handshake(),
                            threads,
                            found -> router.leaveOthersThan(Topology.UNNAMED, found)));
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
    public Outbox acquire(Request request) {
        return router.queue(callFor(request, false));
    }

    @Override
    public int mostNamesInOrder() {
        return router.mayCombine() ? MOST_NAMES_IN_ORDER : 1;
    }

    @Override
    public Outbox acquireInOrder(List<Request> requests) {
        Call leader = callFor(requests.get(0), false);
        List<Call> followers = new ArrayList<>(requests.size());
        for (Request request : requests.subList(1, requests.size())) {
            Call follower = callFor(request, true);
            if (follower.arguments.length != leader.arguments.length) {
                throw new IllegalArgumentException("The script could not tell these requests' arguments apart");
            }
            followers.add(follower);
        }
        leader.followers = followers;
        return router.queue(leader);
    }

    private Call callFor(Request request, boolean follows) {
        Argument label = StoredLabel.encode(request.label(), nodeName);
        Argument[] arguments =
                ScriptArguments.toAcquire(request.id(), request.attempt(), request.terms(), request.demand(), label);
        Keys.Key key = keys.of(request.name());
        Consumer<Answer> answer = request.answer();
        Consumer<Object> onReply = reply -> {
            Answer said = follows ? Replies.toFollower(reply) : Replies.toAcquire(reply);
            if (said instanceof Answer.Granted granted) {
                floors.seen(key.bucket(), granted.tokenBase());
            }
            answer.accept(said);
        };
        Call call = new Call(Script.ACQUIRE, key, arguments, limits.timeoutMillis(), onReply, answer::accept);
        call.wanted = request.isWanted();
        call.follows = follows;
        return call;
    }

    @Override
    public Outbox renew(String name, Renewal renewal, Label label, Consumer<Answer> answer) {
        return renewals.renew(keys.of(name), renewal, StoredLabel.encode(label, nodeName), answer);
    }

    @Override
    public Outbox release(String name, String id, boolean tombstone, boolean unreceived, Consumer<Answer> answer) {
        Argument[] arguments = ScriptArguments.toRelease(id, tombstone, unreceived);
        Consumer<Object> onReply = reply -> answer.accept(new Answer.Found(Replies.isYes(reply)));
        return router.queue(
                new Call(Script.RELEASE, keys.of(name), arguments, limits.timeoutMillis(), onReply, answer::accept));
    }

    @Override
    public Outbox raiseTokens(String name, long tokenBase) {
        return floors.raise(keys.of(name).bucket(), tokenBase);
    }

    @Override
    public Marks marks() {
        return new RedisMarks(router, keys, limits, scheduler);
    }

    @Override
    public long primaryChangedAt() {
        return recovery.primaries().changedAt();
    }

    @Override
    public long primaryConfirmedAt() {
        return recovery.confirmation().confirmedAt();
    }

    @Override
    public boolean mayReclaim(String name, long confirmedAt) {
        return recovery.primaries().windowToReclaim(keys.of(name).bucket(), confirmedAt) != null;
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
