package dev.cdilock.internal.redis;

import dev.cdilock.LockInspector;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import java.lang.management.ManagementFactory;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The store as Lua scripts on Redis. */
public final class RedisStore implements Store, AutoCloseable {
    private final Keys keys;
    private final Limits limits;
    private final Topology topology;
    private final Router router;
    private final Scheduler scheduler;
    private final Threads threads;
    private final String nodeId = randomId();
    private final String nodeName;
    private final AtomicLong ids = new AtomicLong();
    private volatile @Nullable Subscriber subscriber;

    /** The supplier gives a Jedis pool or client, or a URL. It is asked again later if Redis makes it throw. */
    public RedisStore(Supplier<?> client, LockSettings settings, Scheduler scheduler, Threads threads) {
        Preload.run();
        this.scheduler = scheduler;
        this.threads = threads;
        keys = new Keys(settings.prefix());
        limits = Limits.of(settings);
        nodeName = settings.nodeName()
                .orElseGet(() -> ManagementFactory.getRuntimeMXBean().getName().replaceAll("\\s", "_"));
        topology = Clients.topologyOf(client);
        router = new Router(topology, this::pushesArrive, limits, scheduler, threads);
    }

    /** 96 random bits, in characters that are neither a dot nor a space. */
    private static String randomId() {
        byte[] bits = new byte[12];
        new SecureRandom().nextBytes(bits);
        return Base64.getUrlEncoder().encodeToString(bits);
    }

    /** Starts connecting, on the library's threads. */
    public void start(Pushes pushes) {
        Subscriber started = new Subscriber(keys.channel(nodeId), pushes, topology, router::isReachable, limits);
        subscriber = started;
        router.watch();
        started.start(threads);
        scheduler.every(Limits.WATCH_PERIOD, router::watch);
        scheduler.every(Limits.WATCH_PERIOD, () -> started.watch(scheduler.now()));
    }

    @Override
    public String newId() {
        return nodeId + "." + ids.incrementAndGet();
    }

    @Override
    public Outbox acquire(String name, String id, int attempt, Terms terms, Label label, AcquireAnswer answer) {
        Argument[] arguments = {
            Argument.of(id),
            Argument.of(attempt),
            Argument.of(terms.permits()),
            Argument.of(terms.leaseMillis()),
            Argument.of(terms.minHoldMillis()),
            StoredLabel.encode(label, nodeName)
        };
        Call call = new Call(
                Script.ACQUIRE,
                keys.of(name),
                arguments,
                limits.timeoutMillis(),
                reply -> answer(reply, answer),
                answer::failed);
        call.wanted = answer::isWanted;
        return router.queue(call);
    }

    private static void answer(Object reply, AcquireAnswer answer) {
        if (reply instanceof List<?> refusal) {
            answer.refused(Replies.refusal(refusal));
        } else {
            answer.granted(Replies.tokenBase(reply));
        }
    }

    @Override
    public Outbox renew(String name, String id, long leaseMillis, Label label, HeldAnswer answer) {
        Argument[] arguments = {Argument.of(id), Argument.of(leaseMillis), StoredLabel.encode(label, nodeName)};
        // A silent connection is replaced while a third of the lease is still left.
        int timeout = (int) Math.min(limits.timeoutMillis(), Math.max(leaseMillis / 3, 100));
        return queue(Script.RENEW, name, arguments, timeout, answer);
    }

    @Override
    public Outbox release(String name, String id, boolean tombstone, boolean unreceived, HeldAnswer answer) {
        Argument[] arguments = tombstone || unreceived
                ? new Argument[] {Argument.of(id), Argument.of(tombstone ? 1 : 0), Argument.of(unreceived ? 1 : 0)}
                : new Argument[] {Argument.of(id)};
        return queue(Script.RELEASE, name, arguments, limits.timeoutMillis(), answer);
    }

    private Outbox queue(Script script, String name, Argument[] arguments, int timeout, HeldAnswer answer) {
        return router.queue(new Call(
                script,
                keys.of(name),
                arguments,
                timeout,
                reply -> answer.answered(Replies.isYes(reply)),
                answer::failed));
    }

    @Override
    public Outbox raiseTokens(String name, long tokenBase) {
        return raiseCounter(keys.of(name).bucket(), tokenBase);
    }

    private Outbox raiseCounter(int bucket, long tokenBase) {
        Argument[] arguments = {Argument.of(tokenBase)};
        return router.queue(new Call(
                Script.RAISE, keys.counterOf(bucket), arguments, limits.timeoutMillis(), reply -> {}, failure -> {}));
    }

    @Override
    public boolean pushesArrive() {
        Subscriber current = subscriber;
        return current != null && current.isSubscribed();
    }

    @Override
    public boolean offersGrant() {
        return limits.replicaAcks() == 0;
    }

    public LockInspector inspector(Pushes pushes) {
        return new RedisInspector(router, topology, limits, keys, pushes);
    }

    /** Tells, with no I/O, whether every primary answered when it was last asked. */
    public boolean isReachable() {
        return router.isReachable();
    }

    @Override
    public void close() {
        router.close();
        Subscriber current = subscriber;
        if (current != null) {
            current.close();
        }
    }
}
