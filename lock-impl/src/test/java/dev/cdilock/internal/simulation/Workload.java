package dev.cdilock.internal.simulation;

import static dev.cdilock.internal.simulation.World.MICROS;
import static dev.cdilock.internal.simulation.World.MILLIS;
import static dev.cdilock.internal.simulation.World.SECONDS;

import dev.cdilock.internal.engine.Options;
import java.time.Duration;
import java.util.List;

/** Picks a run's calls. They come in bursts, since races need callers that meet. */
final class Workload {
    static final List<String> NAMES = List.of("a", "b", "c");
    static final long SHORTEST_LEASE = 300 * MILLIS;
    static final long LONGEST_LEASE = 3 * SECONDS;

    /** Longer than all bodies of a run together. */
    static final Duration LONG_WAIT = Duration.ofMinutes(2);

    private static final List<Integer> LEASES = List.of(300, 1_000, 3_000);

    private final World world;
    private final Guarantees guarantees;
    private final List<String> names;
    private final int usualLease;
    private final int percentPlain;
    private final int percentWithSeveralNames;
    private final int percentWithMinHold;
    private final Duration minHold;

    Workload(World world, Guarantees guarantees) {
        this.world = world;
        this.guarantees = guarantees;
        names = NAMES.subList(0, (int) world.between(1, NAMES.size()));
        usualLease = world.oneOf(LEASES);
        percentPlain = world.oneOf(List.of(20, 60, 100));
        percentWithSeveralNames = world.oneOf(List.of(10, 10, 20, 80));
        percentWithMinHold = world.oneOf(List.of(0, 10, 10, 50));
        minHold = Duration.ofMillis(world.between(1, 1_000));
    }

    void plan(List<SimulatedNode> nodes, long until) {
        if (world.chance(25)) {
            planCrowd(nodes, until);
        }
        for (int burst = 0; burst < 4; burst++) {
            long start = world.between(0, until);
            long spread = world.duration(100 * MICROS, 500 * MILLIS);
            for (long left = world.between(1, 8); left > 0; left--) {
                SimulatedNode node = world.oneOf(nodes);
                Visit visit = new Visit(world, guarantees, node, someNames(), someOptions(), null);
                node.scheduler.runAfter(start + world.between(0, spread), () -> start(visit));
            }
        }
    }

    /** Enough callers of one kind, most of them on one node, to merge grants or to fill a backlog. */
    private void planCrowd(List<SimulatedNode> nodes, long until) {
        long start = world.between(0, until);
        long spread = world.duration(MILLIS, 500 * MILLIS);
        Options usual = Options.DEFAULTS.lease(Duration.ofMillis(usualLease));
        Options kind = world.oneOf(List.of(
                usual.shared(),
                usual.shared().fair(),
                usual.fair(),
                usual.permits(6),
                usual.permits(16),
                usual.permits(16),
                usual.permits(16).fair()));
        boolean isPatient = world.chance(50);
        long longestBody = kind.exclusive() ? 50 * MILLIS : world.duration(50 * MILLIS, 2 * SECONDS);
        for (long left = world.between(10, 36); left > 0; left--) {
            SimulatedNode node = world.chance(85) ? nodes.get(0) : world.oneOf(nodes);
            Visit visit = new Visit(
                    world,
                    guarantees,
                    node,
                    names.subList(0, 1),
                    someTake(kind).maxWait(isPatient ? LONG_WAIT : someWait()),
                    null);
            visit.body = world.between(0, longestBody);
            node.scheduler.runAfter(start + world.between(0, spread), () -> start(visit));
        }
    }

    /** A long call now, and one for the same name once the first may be inside. */
    void planRivals(SimulatedNode holder, SimulatedNode rival) {
        List<String> name = List.of(world.oneOf(NAMES));
        Options options =
                Options.DEFAULTS.lease(Duration.ofNanos(LONGEST_LEASE)).maxWait(LONG_WAIT);
        Visit first = new Visit(world, guarantees, holder, name, options, null);
        first.body = LONGEST_LEASE;
        Visit second = new Visit(world, guarantees, rival, name, options, null);
        holder.scheduler.runAfter(0, () -> first.block(-1));
        rival.scheduler.runAfter(world.between(10 * MILLIS, SECONDS), () -> second.block(-1));
    }

    /** A plain call for every name. */
    void probe(SimulatedNode node) {
        new Visit(world, guarantees, node, NAMES, Options.DEFAULTS.maxWait(LONG_WAIT), null).block(-1);
    }

    private void start(Visit visit) {
        long giveUpAfter = world.chance(15) ? world.duration(10 * MICROS, SECONDS) : -1;
        if (world.chance(60)) {
            visit.block(giveUpAfter);
        } else {
            visit.callAsync(giveUpAfter);
        }
    }

    private List<String> someNames() {
        List<String> some = world.chance(percentWithSeveralNames)
                ? names.stream().filter(name -> world.chance(75)).toList()
                : List.of();
        return some.isEmpty() ? List.of(world.oneOf(names)) : some;
    }

    private Duration someWait() {
        return world.oneOf(
                List.of(Duration.ZERO, Duration.ofNanos(world.duration(MILLIS, 3 * SECONDS)), LONG_WAIT, LONG_WAIT));
    }

    private Options someTake(Options options) {
        return world.chance(25) ? options.take((int) world.between(1, Math.min(3, options.permits()))) : options;
    }

    private Options someOptions() {
        Options options = Options.DEFAULTS
                .lease(Duration.ofMillis(world.chance(80) ? usualLease : world.oneOf(LEASES)))
                .maxWait(someWait());
        if (!world.chance(percentPlain)) {
            options = someTake(world.oneOf(List.of(options.shared(), options.permits(2), options.permits(3), options)));
            options = world.chance(40) ? options.fair() : options;
        }
        if (world.chance(10)) {
            return options.maxHold(Duration.ofNanos(world.duration(MILLIS, 2 * SECONDS)));
        }
        return !options.isShared() && world.chance(percentWithMinHold) ? options.minHold(minHold) : options;
    }
}
