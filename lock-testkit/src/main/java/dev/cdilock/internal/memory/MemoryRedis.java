package dev.cdilock.internal.memory;

import dev.cdilock.internal.memory.StoredLock.Holder;
import dev.cdilock.internal.memory.StoredLock.Place;
import dev.cdilock.internal.memory.StoredLock.Size;
import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Answer.Granted;
import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Merges;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The Lua scripts in Java, with their fast paths. {@code MemoryRedisModelTest} holds every reply, push and stored value
 * equal to the real ones. No id may be the start of another, since a script looks for an id as text.
 *
 * <p>The simulation runs it on a simulated clock, and {@link MemoryServer} on the real one. It is not thread-safe.
 */
public final class MemoryRedis {
    private static final long TOMBSTONE_MICROS = 30_000_000;

    private final Map<String, StoredLock> locks = new HashMap<>();
    private final Map<String, Long> counters = new HashMap<>();
    private final LongSupplier micros;
    private final Consumer<Push> pushes;
    private int losses;

    public record Push(String event, String name, String id, int attempt, long tokenBase) {
        public void deliverTo(Pushes engine) {
            switch (event) {
                case "offer" -> engine.offered(name, id);
                case "grant" -> engine.granted(name, id, attempt, tokenBase);
                default -> engine.revoked(name, id);
            }
        }
    }

    public MemoryRedis(LongSupplier micros, Consumer<Push> pushes) {
        this.micros = micros;
        this.pushes = pushes;
    }

    public Answer acquire(String name, String id, int attempt, Terms terms, Demand demand) {
        boolean isForOne = terms.take() == 1 && demand.extra() == 0;
        long now = micros.getAsLong();
        StoredLock stored = stored(name);
        if (stored == null) {
            Long last = counters.putIfAbsent(name, now);
            if (isForOne && terms.minHoldMillis() == 0 && (last == null || last < now)) {
                counters.put(name, now);
                Holder holder = new Holder('h', id, new Size(terms.permits(), 1, 0), 0, terms.leaseMillis(), now, now);
                locks.put(name, StoredLock.of(holder, List.of(), now, terms.leaseMillis()));
                return new Granted(now, 1);
            }
        }
        long ticket = demand.isTicketed() || demand.waitedMicros() > 0 ? now - demand.waitedMicros() : 0;
        Place place = new Place(
                id, attempt, terms.permits(), terms.take(), now + StoredLock.PLACE_MICROS, demand.isTicketed(), ticket);
        boolean isUsual = isForOne && demand.waitedMicros() == 0 && demand.standsMillis() == 0;
        Holder only = stored == null ? null : stored.plainHolder();
        if (attempt == 1
                && isUsual
                && stored != null
                && only != null
                && only.size().isPlainly(1)
                && !stored.mentions(id)
                && only.millisLeft(now) > 1) {
            stored.queue.add(place);
            stored.expireIn(now, Math.max(only.millisLeft(now) + 1, StoredLock.PLACE_MICROS / 1_000));
            return new Refusal(only.millisLeft(now), "a holder", true, "");
        }
        return acquireSlowly(name, load(stored, now), place, terms, demand, now);
    }

    private Answer acquireSlowly(String name, StoredLock lock, Place place, Terms terms, Demand demand, long now) {
        String id = place.id();
        if (lock.tombstones.containsKey(id)) {
            return new Refusal(0, "a holder", false, "");
        }
        int before = lock.placeOf(id);
        boolean wasGranted = lock.holderOf(id) >= 0;
        if (before >= 0 && place.attempt() >= lock.queue.get(before).attempt()) {
            long ticket = lock.queue.get(before).ticket();
            lock.queue.set(before, demand.isTicketed() && ticket > 0 ? place.withTicket(ticket) : place);
        } else if (before < 0 && !wasGranted && demand.waitedMicros() > 0 && place.attempt() > 0) {
            lock.insertByAge(place, now - demand.waitedMicros(), now);
        } else if (before < 0 && !wasGranted) {
            lock.queue.add(place);
        }
        if (place.attempt() > 1) {
            lock.nodes.merge(
                    StoredLock.nodeOf(id), Math.max(place.until(), now + demand.standsMillis() * 1_000), Math::max);
        }
        advance(name, lock, id, now);
        int mine = lock.holderOf(id);
        if (mine >= 0) {
            Holder holder = lock.holders.get(mine).extended(terms.leaseMillis(), now);
            if (!wasGranted && (holder.permits() == 0 || lock.queue.isEmpty())) {
                int extra =
                        holder.permits() == 0 ? demand.extra() : Math.min(demand.extra(), lock.least() - lock.taken());
                holder = holder.resized(holder.take() + extra, 0);
            }
            lock.holders.set(mine, terms.minHoldMillis() == 0 ? holder : holder.withMinHold(terms, now));
            save(name, lock, now);
            return new Granted(holder.tokenBase(), holder.take());
        }
        if (place.attempt() == 0 && before < 0) {
            lock.queue.remove(place);
        }
        save(name, lock, now);
        long soonest = lock.holders.isEmpty() ? 0 : Long.MAX_VALUE;
        String offered = "";
        for (Holder holder : lock.holders) {
            soonest = Math.min(soonest, holder.millisLeft(now));
            if (holder.kind() == 'o' && StoredLock.nodeOf(holder.id()).equals(StoredLock.nodeOf(id))) {
                offered = holder.id();
            }
        }
        return new Refusal(soonest, "a holder", before < 0 || lock.holders.isEmpty(), offered);
    }

    public boolean renew(String name, Renewal renewal) {
        return renewal.resizes()
                ? resize(name, renewal)
                : renew(name, renewal.id(), renewal.tokenBase(), renewal.terms().leaseMillis());
    }

    private boolean renew(String name, String id, long tokenBase, long leaseMillis) {
        long now = micros.getAsLong();
        StoredLock stored = stored(name);
        Holder only = stored == null || !stored.queue.isEmpty() ? null : stored.plainHolder();
        if (only != null
                && only.kind() == 'h'
                && only.size().isUnmarked()
                && only.id().equals(id)
                && only.tokenBase() == tokenBase) {
            long age = only.ageMillis(now);
            if (age < only.lasts() && only.lasts() <= age + leaseMillis) {
                locks.put(name, StoredLock.of(only.extended(leaseMillis, now), List.of(), now, leaseMillis));
                return true;
            }
        }
        StoredLock lock = load(stored, now);
        int mine = renewable(lock, id, tokenBase);
        if (mine < 0) {
            return false;
        }
        lock.holders.set(mine, lock.holders.get(mine).renewed(leaseMillis, now));
        save(name, lock, now);
        return true;
    }

    private static int renewable(StoredLock lock, String id, long tokenBase) {
        int mine = lock.holderOf(id);
        Holder holder = mine < 0 ? null : lock.holders.get(mine);
        return holder != null && holder.kind() != 'r' && holder.tokenBase() == tokenBase ? mine : -1;
    }

    private boolean resize(String name, Renewal renewal) {
        long now = micros.getAsLong();
        StoredLock lock = load(stored(name), now);
        int mine = renewable(lock, renewal.id(), renewal.tokenBase());
        if (mine < 0) {
            return false;
        }
        Holder holder = lock.holders.get(mine);
        holder = renewal.terms().permits() == Terms.SHARED ? holder.shared() : holder;
        int take = renewal.terms().take();
        int merges = renewal.merges().count();
        if (merges > holder.size().merges()) {
            int before = lock.holders.size();
            lock.holders.removeIf(other ->
                    renewal.merges().unconfirmed().contains(new Merges.Absorbed(other.id(), other.tokenBase())));
            if (holder.size().merges() + before - lock.holders.size() < merges) {
                return false;
            }
            holder = holder.resized(take, merges);
        } else if (merges == holder.size().merges() && (take < holder.take() || holder.permits() == 0)) {
            holder = holder.resized(take, merges);
        }
        lock.holders.set(
                lock.holderOf(renewal.id()), holder.renewed(renewal.terms().leaseMillis(), now));
        advance(name, lock, "", now);
        save(name, lock, now);
        return true;
    }

    public boolean reclaim(String name, Renewal renewal, long opened, long ends) {
        long now = micros.getAsLong();
        StoredLock lock = load(stored(name), now);
        String id = renewal.id();
        long tokenBase = renewal.tokenBase();
        Terms terms = renewal.terms();
        int permits = terms.permits();
        Size size = new Size(permits, terms.take(), renewal.merges().count());
        if (lock.tombstones.containsKey(id) || now >= ends) {
            return false;
        }
        if (lock.holders.stream()
                .anyMatch(holder -> holder.id().equals(id)
                        && holder.tokenBase() == tokenBase
                        && holder.size().merges() > size.merges())) {
            return true;
        }
        lock.holders.removeIf(holder -> holder.id().equals(id)
                || renewal.merges().unconfirmed().stream()
                        .anyMatch(absorbed -> absorbed.id().equals(holder.id()))
                || (holder.tokenBase() > tokenBase
                        && holder.kind() == 'o'
                        && holder.granted() >= opened
                        && !holder.id().endsWith("/" + holder.lasts())));
        Predicate<Holder> conflicts =
                holder -> !(permits == 0 && holder.permits() == 0) && !(permits > 1 && holder.permits() > 1);
        boolean isReplaced = lock.holders.stream().filter(conflicts).anyMatch(holder -> holder.tokenBase() > tokenBase);
        lock.holders.removeIf(conflicts);
        boolean isFull = permits > 1
                && lock.taken() + terms.take() > permits
                && lock.holders.stream().anyMatch(holder -> holder.tokenBase() >= opened);
        if (isReplaced || isFull) {
            return false;
        }
        lock.holders.add(new Holder('h', id, size, terms.minHoldMillis(), terms.leaseMillis(), now, tokenBase));
        lock.queue.removeIf(place -> place.id().equals(id));
        counters.merge(name, tokenBase, Math::max);
        save(name, lock, now);
        return true;
    }

    public boolean release(String name, String id, boolean tombstone, boolean unreceived) {
        long now = micros.getAsLong();
        StoredLock stored = stored(name);
        Holder only = stored == null || tombstone ? null : stored.plainHolder();
        if (stored != null && only != null && only.id().equals(id) && releaseQuickly(name, stored.queue, now)) {
            return true;
        }
        StoredLock lock = load(stored, now);
        int mine = lock.holderOf(id);
        Holder holder = mine < 0 ? null : lock.holders.get(mine);
        if (holder != null
                && !unreceived
                && holder.minHold() > 0
                && holder.granted() + holder.minHold() * 1_000 > now) {
            lock.holders.set(mine, holder.resting(0));
        } else if (holder != null) {
            lock.holders.remove(mine);
        } else {
            lock.queue.removeIf(place -> place.id().equals(id));
        }
        if (tombstone) {
            lock.tombstones.put(id, now + TOMBSTONE_MICROS);
        }
        advance(name, lock, "", now);
        save(name, lock, now);
        return holder != null && holder.kind() != 'r';
    }

    private boolean releaseQuickly(String name, List<Place> queue, long now) {
        if (queue.isEmpty()) {
            locks.remove(name);
            return true;
        }
        Place next = queue.get(0);
        if (next.permits() != 1 || next.until() <= now || counters.getOrDefault(name, 0L) >= now) {
            return false;
        }
        counters.put(name, now);
        Holder offer = Holder.offer(next, now, now);
        long lasts = Math.max(queue.size() > 1 ? StoredLock.PLACE_MICROS / 1_000 : 0, offer.lasts());
        locks.put(name, StoredLock.of(offer, queue.subList(1, queue.size()), now, lasts));
        pushes.accept(new Push(next.event(now), name, next.id(), next.attempt(), now));
        return true;
    }

    public boolean revoke(String name, long tokenBase) {
        long now = micros.getAsLong();
        StoredLock lock = load(stored(name), now);
        for (Holder holder : lock.holders) {
            if (holder.tokenBase() == tokenBase) {
                lock.holders.remove(holder);
                pushes.accept(new Push("revoked", name, holder.id(), 0, tokenBase));
                advance(name, lock, "", now);
                save(name, lock, now);
                return true;
            }
        }
        return false;
    }

    void raise(String name, long tokenBase) {
        counters.merge(name, tokenBase, Math::max);
    }

    /** Returns a copy of the lock, without what has expired. */
    StoredLock read(String name) {
        return load(stored(name), micros.getAsLong());
    }

    /** The names that have a key, sorted. */
    List<String> names() {
        locks.values().removeIf(lock -> lock.hasExpired(micros.getAsLong()));
        return locks.keySet().stream().sorted().toList();
    }

    void delete(String name) {
        locks.remove(name);
    }

    private void advance(String name, StoredLock lock, String asker, long now) {
        while (!lock.queue.isEmpty()) {
            Place head = lock.queue.get(0);
            if (lock.stands(head, now)) {
                if (!lock.fits(head)) {
                    return;
                }
                long tokenBase = Math.max(counters.getOrDefault(name, 0L) + 1, now);
                counters.put(name, tokenBase);
                lock.holders.add(Holder.offer(head, now, tokenBase));
                if (!head.id().equals(asker)) {
                    pushes.accept(new Push(head.event(now), name, head.id(), head.attempt(), tokenBase));
                }
            }
            lock.queue.remove(0);
        }
    }

    private @Nullable StoredLock stored(String name) {
        return locks.computeIfPresent(name, (same, lock) -> lock.hasExpired(micros.getAsLong()) ? null : lock);
    }

    private static StoredLock load(@Nullable StoredLock stored, long now) {
        return stored == null ? new StoredLock() : stored.withoutExpired(now);
    }

    private void save(String name, StoredLock lock, long now) {
        if (lock.prepareToStore(now)) {
            locks.put(name, lock);
        } else {
            locks.remove(name);
        }
    }

    /** The entries of the lock's value, sorted but for the queue, or none if it has no key. */
    public List<String> entries(String name) {
        StoredLock lock = stored(name);
        return lock == null ? List.of() : lock.entries();
    }

    /** The holders and offers whose lease has not run out. */
    public List<Holder> liveHolders(String name) {
        long now = micros.getAsLong();
        StoredLock lock = stored(name);
        List<Holder> live = new ArrayList<>(lock == null ? List.of() : lock.holders);
        live.removeIf(holder -> !holder.isLive(now));
        return live;
    }

    public boolean hasStandingPlace(String name) {
        StoredLock lock = stored(name);
        return lock != null && lock.queue.stream().anyMatch(place -> place.until() > micros.getAsLong());
    }

    public int losses() {
        return losses;
    }

    /** Returns the failover to a replica that has the data as they are now, or to an empty one. */
    public Runnable prepareLoss(boolean empty) {
        Map<String, StoredLock> keptLocks = new HashMap<>();
        Map<String, Long> keptCounters = empty ? Map.of() : Map.copyOf(counters);
        if (!empty) {
            locks.forEach((name, lock) -> keptLocks.put(name, lock.copy()));
        }
        return () -> {
            losses++;
            locks.clear();
            locks.putAll(keptLocks);
            counters.clear();
            counters.putAll(keptCounters);
        };
    }
}
