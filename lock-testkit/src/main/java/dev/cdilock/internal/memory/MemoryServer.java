package dev.cdilock.internal.memory;

import dev.cdilock.LockInspector;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.memory.StoredLock.Holder;
import dev.cdilock.internal.node.Backend;
import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Marks;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Request;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What one Redis is to its nodes: it runs their calls one at a time, sends their pushes, keeps marks, and can be away.
 * It has no thread, and no key prefixes. Engines call it under their monitors, so it never calls one under its own.
 */
public final class MemoryServer implements Backend.Source, Marks {
    static final Failure AWAY = new Failure("the test has taken Redis away", null, false, false);

    /** Tokens follow the time of day, as in Redis, so that they also rise from one test's server to the next. */
    private final long startMicros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());

    private final long startNanos = System.nanoTime();
    private final MemoryRedis redis = new MemoryRedis(this::micros, this::push);
    private final Labels labels = new Labels();
    private final Map<String, Long> marksUntil = new HashMap<>();
    private final Map<String, MemoryStore> nodes = new ConcurrentHashMap<>();
    private volatile @Nullable Long awaySinceNanos;

    @Override
    public Backend open(LockSettings settings, Scheduler scheduler, Threads threads) {
        return new MemoryStore(this, settings, scheduler);
    }

    public LockInspector inspector() {
        return new MemoryInspector(this);
    }

    void join(MemoryStore node) {
        nodes.put(node.id, node);
    }

    void leave(MemoryStore node) {
        nodes.remove(node.id);
    }

    synchronized Answer acquire(Request request, String node) {
        if (isAway()) {
            return AWAY;
        }
        String name = request.name();
        Answer answer = redis.acquire(name, request.id(), request.attempt(), request.terms(), request.demand());
        labels.put(name, request.id(), node, request.label(), micros());
        return answer instanceof Refusal refusal
                ? new Refusal(
                        refusal.expiresInMillis(),
                        labels.firstHolder(name, redis.read(name)),
                        refusal.newPlace(),
                        refusal.offeredId())
                : answer;
    }

    synchronized Answer renew(String name, Renewal renewal, String node, Label label) {
        if (isAway()) {
            return AWAY;
        }
        labels.put(name, renewal.id(), node, label, micros());
        return new Answer.Found(redis.renew(name, renewal));
    }

    synchronized Answer release(String name, String id, boolean unreceived) {
        if (isAway()) {
            return AWAY;
        }
        boolean wasHeld = redis.release(name, id, false, unreceived);
        labels.keepOnlyThoseIn(name, redis.read(name));
        return new Answer.Found(wasHeld);
    }

    synchronized void raiseTokens(String name, long tokenBase) {
        redis.raise(name, tokenBase);
    }

    @Override
    public synchronized boolean has(String name) {
        requireHere(name);
        return marksUntil.getOrDefault(name, 0L) > micros();
    }

    @Override
    public synchronized void put(String name, Duration remember) {
        requireHere(name);
        marksUntil.put(name, micros() + remember.toMillis() * 1_000);
    }

    synchronized Optional<LockInfo> describe(String name) {
        requireHere(name);
        return labels.describe(name, redis.read(name), micros());
    }

    /** Its holder knows when this returns. */
    boolean revoke(String name, long tokenBase) {
        Holder holder;
        synchronized (this) {
            requireHere(name);
            holder = redis.read(name).holders.stream()
                    .filter(each -> each.tokenBase() == tokenBase)
                    .findFirst()
                    .orElse(null);
            if (holder == null || !redis.revoke(name, tokenBase)) {
                return false;
            }
        }
        MemoryStore node = nodes.get(StoredLock.nodeOf(holder.id()));
        if (node != null) {
            node.engine().revoked(name, holder.id());
        }
        return true;
    }

    /** The names that have a key, sorted. */
    public synchronized List<String> names() {
        requireHere("*");
        return redis.names();
    }

    /** Drops a lock and tells nobody, as {@code DEL} would. */
    public synchronized void delete(String name) {
        redis.delete(name);
        labels.keepOnlyThoseIn(name, redis.read(name));
    }

    public synchronized void empty() {
        redis.names().forEach(this::delete);
        marksUntil.clear();
    }

    /**
     * Leaves at once what an empty Redis has at the end of its recovery window. Holders have reclaimed their grants, and
     * waiters have queued again. Nobody brings back a mark, or the {@code minHold} of a holder that is done.
     */
    public synchronized void restart() {
        marksUntil.clear();
        for (String name : redis.names()) {
            for (Holder holder : redis.read(name).holders) {
                if (holder.kind() == 'r') {
                    redis.revoke(name, holder.tokenBase());
                }
            }
        }
    }

    public synchronized void goAway() {
        if (!isAway()) {
            awaySinceNanos = System.nanoTime();
            nodes.values().forEach(node -> node.push(Pushes::missed));
        }
    }

    public synchronized void comeBack() {
        if (isAway()) {
            awaySinceNanos = null;
            nodes.values().forEach(node -> node.push(Pushes::missed));
        }
    }

    /** Returns null unless it is away. */
    @Nullable
    Duration awayFor() {
        Long since = awaySinceNanos;
        return since == null ? null : Duration.ofNanos(System.nanoTime() - since);
    }

    private boolean isAway() {
        return awaySinceNanos != null;
    }

    private void requireHere(String name) {
        if (isAway()) {
            throw new LockUnavailableException(name, AWAY.reason(), null);
        }
    }

    private long micros() {
        return startMicros + (System.nanoTime() - startNanos) / 1_000;
    }

    private void push(MemoryRedis.Push push) {
        MemoryStore node = nodes.get(StoredLock.nodeOf(push.id()));
        if (node != null) {
            node.push(push::deliverTo);
        }
    }
}
