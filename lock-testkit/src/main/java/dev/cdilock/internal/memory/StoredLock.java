package dev.cdilock.internal.memory;

import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The value of one lock's key, as {@code state.lua} reads it. Instants are microseconds, and durations milliseconds. */
public final class StoredLock {
    static final long PLACE_MICROS = 2_000_000;
    private static final long FRESH_MICROS = 100_000;

    final List<Holder> holders = new ArrayList<>();
    final List<Place> queue = new ArrayList<>();
    final Map<String, Long> nodes = new TreeMap<>();
    final Map<String, Long> tombstones = new TreeMap<>();
    private long keyExpiresAtMillis;

    /** A ticket of 0 is none. A group's is marked otherwise than a single waiter's. */
    record Place(String id, int attempt, int permits, int take, long until, boolean isSingle, long ticket) {
        Place withTicket(long other) {
            return new Place(id, attempt, permits, take, until, isSingle, other);
        }

        long since() {
            return ticket > 0 || attempt != 1 ? ticket : until - PLACE_MICROS;
        }

        boolean isOfferedItsLease(long now) {
            long age = now + PLACE_MICROS - until;
            return attempt == 1 && age >= 0 && age < FRESH_MICROS && id.contains("/");
        }

        String event(long now) {
            return isOfferedItsLease(now) ? "grant" : "offer";
        }
    }

    public record Size(int permits, int take, int merges) {
        boolean isPlainly(int others) {
            return permits == others && isUnmarked();
        }

        boolean isUnmarked() {
            return take == 1 && merges == 0;
        }

        int storedPermits() {
            return take > 1 && permits > 1 ? 1 : permits;
        }

        String mark() {
            return isUnmarked() ? "" : "*%d/%d/%d".formatted(take, permits, merges);
        }
    }

    public record Holder(char kind, String id, Size size, long minHold, long lasts, long granted, long tokenBase) {
        public int permits() {
            return size.permits();
        }

        public int take() {
            return size.take();
        }

        Holder resized(int take, int merges) {
            return new Holder(kind, id, new Size(permits(), take, merges), minHold, lasts, granted, tokenBase);
        }

        Holder shared() {
            return new Holder(kind, id, new Size(0, take(), size.merges()), minHold, lasts, granted, tokenBase);
        }

        static Holder offer(Place place, long now, long tokenBase) {
            String id = place.id();
            long lasts = place.isOfferedItsLease(now)
                    ? Long.parseLong(id.substring(id.indexOf('/') + 1))
                    : Store.OFFER_MILLIS;
            return new Holder('o', id, new Size(place.permits(), place.take(), 0), 0, lasts, now, tokenBase);
        }

        long expiry() {
            return granted + Math.max(lasts, minHold) * 1_000;
        }

        boolean isLive(long now) {
            return kind != 'r' && granted + lasts * 1_000 > now;
        }

        long ageMillis(long now) {
            return millisUp(now - granted);
        }

        long millisLeft(long now) {
            return millisUp(expiry() - now);
        }

        Holder extended(long lease, long now) {
            long longer = Math.max(kind == 'o' ? 0 : lasts, ageMillis(now) + lease);
            return new Holder('h', id, size, minHold, longer, granted, tokenBase);
        }

        Holder renewed(long lease, long now) {
            return new Holder('h', id, size, minHold, ageMillis(now) + lease, granted, tokenBase);
        }

        Holder notFromTheFuture(long now) {
            return granted <= now ? this : new Holder(kind, id, size, minHold, lasts, now, tokenBase);
        }

        Holder withMinHold(Terms terms, long now) {
            return new Holder(kind, id, size, ageMillis(now) + terms.minHoldMillis(), lasts, granted, tokenBase);
        }

        Holder resting(long lasted) {
            return new Holder('r', id, size, minHold, lasted, granted, tokenBase);
        }
    }

    static StoredLock of(Holder holder, List<Place> queue, long now, long keyLasts) {
        StoredLock lock = new StoredLock();
        lock.holders.add(holder);
        lock.queue.addAll(queue);
        lock.expireIn(now, keyLasts);
        return lock;
    }

    public static String nodeOf(String id) {
        return id.substring(0, id.indexOf('.'));
    }

    private static long millisUp(long micros) {
        return -Math.floorDiv(-micros, 1_000);
    }

    void expireIn(long now, long millis) {
        keyExpiresAtMillis = now / 1_000 + millis;
    }

    boolean hasExpired(long now) {
        return now / 1_000 > keyExpiresAtMillis;
    }

    /** Returns the holder that the fast paths look for: it has no minHold, and nothing but the queue follows it. */
    @Nullable
    Holder plainHolder() {
        Holder first = holders.size() == 1 && nodes.isEmpty() && tombstones.isEmpty() ? holders.get(0) : null;
        return first != null && first.kind() != 'r' && first.minHold() == 0 ? first : null;
    }

    StoredLock copy() {
        StoredLock lock = new StoredLock();
        lock.holders.addAll(holders);
        lock.queue.addAll(queue);
        lock.nodes.putAll(nodes);
        lock.tombstones.putAll(tombstones);
        lock.keyExpiresAtMillis = keyExpiresAtMillis;
        return lock;
    }

    StoredLock withoutExpired(long now) {
        StoredLock lock = new StoredLock();
        lock.queue.addAll(queue);
        lock.nodes.putAll(nodes);
        lock.nodes.values().removeIf(until -> until <= now);
        lock.tombstones.putAll(tombstones);
        lock.tombstones.values().removeIf(until -> until <= now);
        for (Holder stored : holders) {
            Holder holder = stored.notFromTheFuture(now);
            if (holder.expiry() > now) {
                lock.holders.add(holder.isLive(now) ? holder : holder.resting(holder.lasts()));
            } else if (holder.kind() == 'o') {
                String silent = nodeOf(holder.id());
                lock.nodes.remove(silent);
                lock.queue.removeIf(place -> nodeOf(place.id()).equals(silent));
            }
        }
        return lock;
    }

    /** Returns false if nothing is left to store. */
    boolean prepareToStore(long now) {
        if (queue.isEmpty()) {
            nodes.clear();
        }
        long last = queue.isEmpty() ? 0 : now + PLACE_MICROS;
        for (Holder holder : holders) {
            last = Math.max(last, holder.expiry());
        }
        for (long until : nodes.values()) {
            last = Math.max(last, until);
        }
        for (long until : tombstones.values()) {
            last = Math.max(last, until);
        }
        expireIn(now, millisUp(last - now) + 1);
        return last > 0;
    }

    boolean stands(Place place, long now) {
        return place.until() > now || nodes.containsKey(nodeOf(place.id()));
    }

    boolean fits(Place place) {
        return holders.isEmpty()
                || (place.permits() == 0 && least() == 0)
                || taken() + place.take() <= Math.min(least(), place.permits());
    }

    int least() {
        return holders.stream().mapToInt(Holder::permits).min().orElse(Integer.MAX_VALUE);
    }

    int taken() {
        return holders.stream().mapToInt(Holder::take).sum();
    }

    void insertByAge(Place place, long since, long now) {
        int before = -1;
        for (int i = 0; i < queue.size(); i++) {
            Place other = queue.get(i);
            boolean isLater = other.since() > since && other.since() <= now;
            boolean isOwn = place.isSingle() && nodeOf(other.id()).equals(nodeOf(place.id()));
            if (other.isSingle() && (isOwn || !isLater)) {
                before = -1;
            } else if (before < 0 && isLater && (place.isSingle() || other.isSingle())) {
                before = i;
            }
        }
        queue.add(before < 0 ? queue.size() : before, place);
    }

    int holderOf(String id) {
        return holders.stream().map(Holder::id).toList().indexOf(id);
    }

    int placeOf(String id) {
        return queue.stream().map(Place::id).toList().indexOf(id);
    }

    boolean mentions(String id) {
        return holderOf(id) >= 0 || placeOf(id) >= 0;
    }

    List<String> entries() {
        List<String> entries = new ArrayList<>();
        holders.forEach(each -> entries.add("%c %s %d %d %d %d %d%s"
                .formatted(
                        each.kind,
                        each.id,
                        each.size.storedPermits(),
                        each.minHold,
                        each.lasts,
                        each.granted,
                        each.tokenBase,
                        each.size.mark())));
        nodes.forEach((node, until) -> entries.add("n " + node + " " + until));
        tombstones.forEach((id, until) -> entries.add("t " + id + " " + until));
        entries.sort(null);
        for (Place each : queue) {
            Size size = new Size(each.permits, each.take, 0);
            entries.add("w %s %d %d %d%s%s"
                    .formatted(
                            each.id,
                            each.attempt,
                            size.storedPermits(),
                            each.until,
                            size.mark(),
                            each.ticket > 0 ? (each.isSingle ? "@" : "~") + each.ticket : ""));
        }
        return entries;
    }
}
