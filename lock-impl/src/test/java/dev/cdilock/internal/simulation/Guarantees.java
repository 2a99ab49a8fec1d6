package dev.cdilock.internal.simulation;

import static dev.cdilock.internal.simulation.World.MILLIS;
import static dev.cdilock.internal.simulation.World.SECONDS;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.memory.MemoryRedis;
import dev.cdilock.internal.memory.StoredLock;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.store.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** The promises of {@code docs/guarantees.md}, as checks on what callers are told. */
final class Guarantees {
    private static final long GRACE = SECONDS;

    private final World world;
    private final MemoryRedis redis;
    private final BooleanSupplier calm;
    private final BooleanSupplier mustKeepLeases;
    private final List<Visit> visits = new ArrayList<>();
    private final Map<String, Name> names = new HashMap<>();
    private long excusedUntil;
    private long reclaimsUntil;
    private int grants;

    private static final class Name {
        final List<Visit> inside = new ArrayList<>();
        long lastToken;
        long latestFairArrival;
        long restsUntilMicros;
    }

    /** {@code calm} tells whether no fault can have touched the present calls. */
    Guarantees(World world, MemoryRedis redis, BooleanSupplier calm, BooleanSupplier mustKeepLeases) {
        this.mustKeepLeases = mustKeepLeases;
        this.world = world;
        this.redis = redis;
        this.calm = calm;
    }

    static void require(boolean holds, String guarantee, Object who) {
        if (!holds) {
            throw new AssertionError("Broken: " + guarantee + ". See " + who);
        }
    }

    int expect(Visit visit) {
        visits.add(visit);
        return visits.size();
    }

    /** Redis has lost a grant, so until its lease is over there may be a second holder. */
    void excuseFor(long longestLease) {
        excusedUntil = world.now() + longestLease;
    }

    /** Redis has lost grants, which it may lack until they are reclaimed. There is no second holder meanwhile. */
    void awaitReclaimsFor(long longestLease) {
        reclaimsUntil = world.now() + longestLease;
    }

    void entered(Visit visit) {
        checkDeadline(visit);
        grants++;
        for (String key : visit.names) {
            Name name = names.computeIfAbsent(key, absent -> new Name());
            name.inside.add(visit);
            if (visit.outer == null) {
                checkOrder(visit, key, name);
            } else if (visit.permits() == 1) {
                boolean same = visit.lease.fencingToken(key) == visit.outer.lease.fencingToken(key);
                require(same, "a re-entry has the same token", visit);
            }
        }
    }

    private void checkOrder(Visit visit, String key, Name name) {
        boolean excused = world.now() < excusedUntil;
        // A token tells when its grant was made only until the clock goes back.
        boolean clockWentBack = world.hasRedisClockGoneBack();
        // Only a holder that is still inside reclaims its minHold.
        boolean mayBeForgotten = excused || world.now() < reclaimsUntil;
        require(
                mayBeForgotten || clockWentBack || world.micros() >= name.restsUntilMicros,
                "minHold keeps others out",
                visit);
        if (visit.permits() == 1) {
            long token = visit.lease.fencingToken(key);
            boolean countersLost = clockWentBack && redis.losses() > 0;
            require(excused || countersLost || token > name.lastToken, "tokens rise", visit);
            name.lastToken = Math.max(name.lastToken, token);
            checkFairness(visit, name);
            long minHold = visit.options.minHold().toMillis();
            name.restsUntilMicros = minHold == 0 || excused ? 0 : Tokens.baseOf(token) + minHold * 1_000;
        }
    }

    /** The order of arrival is known only to within a request's way to Redis, and the drift of the nodes' clocks. */
    private void checkFairness(Visit visit, Name name) {
        if (visit.options.isFair() && visit.names.size() == 1 && calm.getAsBoolean()) {
            long doubt = 5 * MILLIS + waited(visit) / 50;
            require(visit.startedAt + doubt >= name.latestFairArrival, "fair callers enter in order", visit);
            name.latestFairArrival = Math.max(name.latestFairArrival, visit.startedAt);
        }
    }

    void refused(Visit visit, Throwable refusal) {
        checkDeadline(visit);
        boolean waitedItsTime = waited(visit) >= visit.options.maxWait().toNanos() * 99 / 100;
        boolean explained = (refusal instanceof LockBusyException && waitedItsTime)
                || (refusal instanceof LockUnavailableException && !calm.getAsBoolean())
                || refusal instanceof Tripwire.Tripped
                || (refusal instanceof LockInterruptedException && visit.root().gaveUp)
                || (refusal instanceof CancellationException && visit.gaveUp)
                || (refusal instanceof LockLostException && visit.outer != null && !visit.outer.isValid());
        require(explained, "a refusal has a cause, which " + refusal + " has not", visit);
        boolean starved =
                refusal instanceof LockBusyException && visit.options.maxWait().equals(Workload.LONG_WAIT);
        require(!(starved && calm.getAsBoolean()), "no caller starves", visit);
    }

    private void checkDeadline(Visit visit) {
        long paused = visit.node.scheduler.pausedSoFar() - visit.pausedBefore;
        long allowed = (visit.options.maxWait().toNanos() + GRACE) * 101 / 100 + paused + MILLIS;
        require(waited(visit) <= allowed || Tripwire.isInstalled(), "a call ends within maxWait and the grace", visit);
    }

    private long waited(Visit visit) {
        return world.now() - visit.startedAt;
    }

    void left(Visit visit, boolean wasValid) {
        visit.names.forEach(key -> names.get(key).inside.remove(visit));
        require(wasValid || visit.closeThrew || visit.closeFailed, "closing a lost lease throws", visit);
        long paused = visit.node.scheduler.pausedSoFar() - visit.pausedWhenInvalid;
        boolean overdue = !wasValid && world.now() - visit.invalidSince - paused > 2 * MILLIS;
        require(!overdue || visit.timesTold == 1, "onLost queues behind nothing", visit);
        require(!visit.isValid(), "a closed lease is not valid", visit);
        boolean mayBeLost =
                !mustKeepLeases.getAsBoolean() || visit.root().options.maxHold() != null;
        require(mayBeLost || !visit.closeThrew, "no lease is lost to a fault that it must survive", visit);
    }

    /** Asking a lease may be what tells it of its loss, so it is asked only if "valid" would be the wrong answer. */
    void checkHolders() {
        if (world.now() < excusedUntil) {
            return;
        }
        names.forEach((key, name) -> {
            if (!name.inside.isEmpty() && !(areCompatible(name.inside) && areInRedis(key, name.inside))) {
                List<Visit> valid = name.inside.stream().filter(Visit::isValid).toList();
                require(areCompatible(valid), "conflicting leases are never valid at once", valid);
                require(areInRedis(key, valid), "a lease ends in its node before it ends in Redis", valid);
            }
        });
    }

    private static boolean areCompatible(List<Visit> inside) {
        if (inside.size() < 2) {
            return true;
        }
        List<Visit> roots = inside.stream().map(Visit::root).distinct().toList();
        int taken = roots.stream().mapToInt(visit -> visit.options.take()).sum();
        return roots.size() < 2
                || roots.stream().allMatch(visit -> visit.permits() == 0)
                || roots.stream().allMatch(visit -> visit.permits() >= taken);
    }

    private boolean areInRedis(String key, List<Visit> inside) {
        if (world.now() < reclaimsUntil) {
            return true;
        }
        Map<String, Long> unclaimed = new HashMap<>();
        for (StoredLock.Holder holder : redis.liveHolders(key)) {
            long room = holder.permits() == 0 ? Integer.MAX_VALUE : holder.take();
            unclaimed.merge(StoredLock.nodeOf(holder.id()) + holder.permits(), room, Long::sum);
        }
        Set<Visit> roots = new HashSet<>();
        for (Visit visit : inside) {
            Visit root = visit.root();
            // Redis may not have heard of a downgrade yet.
            boolean isStillExclusive = root.downgraded && unclaimed.containsKey(root.node.name + Terms.EXCLUSIVE);
            String entry = root.node.name + (isStillExclusive ? Terms.EXCLUSIVE : root.permits());
            if (roots.add(root) && unclaimed.merge(entry, (long) -root.options.take(), Long::sum) < 0) {
                return false;
            }
        }
        return true;
    }

    boolean allVisitsAreDone() {
        return visits.stream().allMatch(Visit::isDone);
    }

    void checkAtEnd() {
        for (Visit visit : visits) {
            require(visit.isDone(), "every call ends", visit);
            boolean asTold = visit.closeFailed ? visit.timesTold <= 1 : visit.timesTold == (visit.closeThrew ? 1 : 0);
            require(asTold, "onLost runs once for a loss, and only then", visit);
        }
    }

    int grants() {
        return grants;
    }
}
