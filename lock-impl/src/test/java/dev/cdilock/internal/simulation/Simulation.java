package dev.cdilock.internal.simulation;

import static dev.cdilock.internal.simulation.World.MILLIS;
import static dev.cdilock.internal.simulation.World.SECONDS;

import dev.cdilock.internal.memory.MemoryRedis;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * One run: a few real engines, their callers and their faults, all on one thread and one simulated clock. The seed
 * decides everything, so a run replays exactly.
 */
public final class Simulation {
    private static final long CALLS_START_WITHIN = 4 * SECONDS;
    private static final long FAULTS_END_AT = 6 * SECONDS;
    private static final int TRACE_LINES = 60;
    private static final int MAX_STEPS = 50_000;
    private static final Set<Fault> HARMLESS_TO_HOLDERS = EnumSet.of(
            Fault.LOST_PUSHES,
            Fault.LATE_PUSHES,
            Fault.DOUBLED_PUSHES,
            Fault.NO_SUBSCRIPTION,
            Fault.SHORT_PAUSE,
            Fault.CLOCK_BACK);

    private final World world;
    private final MemoryRedis redis;
    private final SimulatedPrimary primary;
    private final Guarantees guarantees;
    private final Set<Fault> faults = EnumSet.noneOf(Fault.class);
    private final List<SimulatedNode> nodes = new ArrayList<>();
    private final int percentStruck;
    private boolean healed;
    private int steps;

    private Simulation(long seed, boolean traced) {
        world = new World(seed, traced);
        redis = new MemoryRedis(
                world::micros,
                push -> nodes.get(push.id().charAt(0) - 'A').store.push(push));
        primary = new SimulatedPrimary(world.oneOf(List.of(SimulatedPrimary.Recovery.values())), world);
        guarantees = new Guarantees(world, redis, () -> healed || faults.isEmpty(), this::mustKeepLeases);
        percentStruck = world.oneOf(List.of(3, 10, 30));
        for (long kinds = world.between(0, 6); kinds > 0; kinds--) {
            faults.add(world.oneOf(List.of(Fault.values())));
        }
        if (world.chance(30)) {
            faults.add(world.oneOf(
                    List.of(Fault.DATA_LOSS, Fault.FLUSH, Fault.LOSS_UNDER_A_HOLDER, Fault.LOSS_UNDER_A_HOLDER)));
        }
        faults.remove(Fault.ERRORS);
        if (Tripwire.isInstalled()) {
            faults.add(Fault.ERRORS);
        }
        for (long count = world.between(2, 3); nodes.size() < count; ) {
            nodes.add(new SimulatedNode(Character.toString('A' + nodes.size()), world, redis, primary, this::strikes));
        }
        nodes.forEach(node -> node.store.meetTheOthers());
    }

    /** Runs the seeds and returns the number of grants. A failure names its seed, and ends with its trace. */
    public static long check(long firstSeed, int seeds) {
        Logger log = Logger.getLogger("dev.cdilock");
        Level before = log.getLevel();
        log.setLevel(Level.OFF);
        try {
            long grants = 0;
            for (long seed = firstSeed; seed < firstSeed + seeds; seed++) {
                grants += check(seed);
            }
            return grants;
        } finally {
            log.setLevel(before);
        }
    }

    private static int check(long seed) {
        try {
            return new Simulation(seed, false).run();
        } catch (RuntimeException | AssertionError failure) {
            List<String> trace = trace(seed);
            String last = String.join("\n", trace.subList(Math.max(1, trace.size() - TRACE_LINES), trace.size()));
            throw new AssertionError(
                    "Seed %d fails. Replay it with -Dsimulation.seed=%d\n%s\n%s"
                            .formatted(seed, seed, trace.get(0), last),
                    failure);
        }
    }

    /** Runs one seed and returns all that happened, with the failure last if there is one. */
    static List<String> trace(long seed) {
        Simulation simulation = new Simulation(seed, true);
        try {
            simulation.run();
        } catch (RuntimeException | AssertionError failure) {
            simulation.world.trace(failure::toString);
        }
        return simulation.world.trace();
    }

    private int run() {
        world.trace(() -> nodes.size() + " nodes; recovery " + primary.recovery + "; faults " + faults);
        Workload workload = new Workload(world, guarantees);
        workload.plan(nodes, CALLS_START_WITHIN);
        for (Fault fault : faults) {
            for (long times = fault == Fault.SHUTDOWN || fault == Fault.SHORT_PAUSE ? 1 : world.between(1, 3);
                    times > 0;
                    times--) {
                world.at(world.between(0, CALLS_START_WITHIN + SECONDS), () -> inject(fault, workload));
            }
        }
        runUntil(guarantees::allVisitsAreDone, "every call ends");
        if (!faults.isEmpty()) {
            runTo(Math.max(world.now(), FAULTS_END_AT) + 2 * SimulatedStore.LONGEST_DELAY);
        }
        checkThatNothingIsLeft();
        healed = true;
        nodes.stream().filter(node -> !node.isShutDown()).forEach(workload::probe);
        runUntil(guarantees::allVisitsAreDone, "new calls work after the faults");
        checkThatNothingIsLeft();
        guarantees.checkAtEnd();
        return guarantees.grants();
    }

    /** Tells whether the run's faults are all of kinds that may cost no holder its lease. */
    private boolean mustKeepLeases() {
        boolean recovers = primary.recovery != SimulatedPrimary.Recovery.OFF;
        return healed
                || HARMLESS_TO_HOLDERS.containsAll(faults)
                || (recovers && faults.equals(Set.of(Fault.DATA_LOSS)));
    }

    private Runnable loseData(boolean empty, boolean restarts) {
        Runnable ofLocks = redis.prepareLoss(empty);
        Runnable ofRoster = primary.roster.prepareLoss(empty);
        return () -> {
            world.trace(() -> "Redis loses data");
            if (primary.recovery != SimulatedPrimary.Recovery.OFF || mustKeepLeases()) {
                guarantees.awaitReclaimsFor(Workload.LONGEST_LEASE);
            } else {
                guarantees.excuseFor(Workload.LONGEST_LEASE);
            }
            ofLocks.run();
            ofRoster.run();
            if (restarts) {
                primary.restart();
            }
        };
    }

    private boolean strikes(Fault fault) {
        return faults.contains(fault) && world.now() < FAULTS_END_AT && world.chance(percentStruck);
    }

    private void inject(Fault fault, Workload workload) {
        SimulatedNode node = world.oneOf(nodes);
        long length = world.chance(50) ? world.duration(MILLIS, 4 * SECONDS) : world.between(0, 4 * SECONDS);
        switch (fault) {
            case NO_SUBSCRIPTION -> node.store.unsubscribe(length);
            case OUTAGE -> node.store.failFor(length);
            case PAUSE -> node.scheduler.pause(length);
            case SHORT_PAUSE -> node.scheduler.pause(world.between(0, Workload.SHORTEST_LEASE / 2));
            case SLOW_CALLBACKS -> node.scheduler.loadCallbacks(length);
            case ERRORS -> nodes.forEach(each -> each.injectErrorsFor(length));
            case SHUTDOWN -> node.scheduler.runAfter(0, node::shutDown);
            case DATA_LOSS -> world.after(length / 4, loseData(world.chance(50), true));
            case LOSS_UNDER_A_HOLDER -> {
                workload.planRivals(node, nodes.get((nodes.indexOf(node) + 1) % nodes.size()));
                world.after(20 * MILLIS, () -> {
                    loseData(true, world.chance(70)).run();
                    node.store.failFor(world.chance(50) ? length / 2 : 0);
                });
            }
            case FLUSH -> loseData(true, false).run();
            case CLOCK_BACK -> world.setRedisClockBack(5 * length);
            case FORCED_RELEASE -> {
                guarantees.excuseFor(Workload.LONGEST_LEASE);
                redis.liveHolders("a").stream().limit(1).forEach(holder -> redis.revoke("a", holder.tokenBase()));
            }
            default -> {
                // The others strike single messages.
                return;
            }
        }
        world.trace(() -> "%s at %s, %d ms".formatted(fault, node.name, length / MILLIS));
    }

    private void checkThatNothingIsLeft() {
        runUntil(() -> nodes.stream().allMatch(SimulatedNode::isIdle), "an idle node keeps nothing");
        // A node that is shut down releases nothing, and no node knows of the double of its request. What
        // a node has left to expire does so later on a clock that has gone back.
        boolean mayLeaveGrants = faults.contains(Fault.SHUTDOWN)
                || faults.contains(Fault.DOUBLED_REQUESTS)
                || (faults.contains(Fault.CLOCK_BACK) && faults.size() > 1);
        for (String name : Workload.NAMES) {
            boolean isLeft = !redis.liveHolders(name).isEmpty() || redis.hasStandingPlace(name);
            Guarantees.require(mayLeaveGrants || !isLeft, "no grant or place is left in Redis", name);
        }
    }

    private void runUntil(BooleanSupplier done, String guarantee) {
        long limit = world.now() + 2 * Workload.LONG_WAIT.toNanos();
        do {
            Guarantees.require(world.now() < limit, guarantee, nodes);
            runTo(world.now() + 100 * MILLIS);
        } while (!done.getAsBoolean());
    }

    private void runTo(long instant) {
        while (world.stepUpTo(instant)) {
            guarantees.checkHolders();
            Guarantees.require(++steps < MAX_STEPS, "no node spins", nodes);
        }
        guarantees.checkHolders();
    }
}
