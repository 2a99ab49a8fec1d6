package dev.cdilock.internal.simulation;

import static dev.cdilock.internal.simulation.World.MICROS;
import static dev.cdilock.internal.simulation.World.SECONDS;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.internal.engine.Options;
import dev.cdilock.internal.engine.SteppedCall;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One caller, from its request to its release. It reports to the {@link Guarantees} all that it is told. */
final class Visit {
    final SimulatedNode node;
    final List<String> names;
    final Options options;

    /** The visit that this one re-enters, or null. */
    Visit outer;

    /** How long it stays inside. */
    long body;

    long startedAt;
    long pausedBefore;
    HeldLease lease;
    boolean gaveUp;
    long invalidSince = -1;
    long pausedWhenInvalid;
    boolean closeFailed;
    boolean closeThrew;
    boolean downgraded;
    int timesTold;

    private final World world;
    private final Guarantees guarantees;
    private final String id;
    private Thread thread;
    private SteppedCall blocked;
    private CompletableFuture<HeldLease> result;
    private long parkedUntil = -1;
    private boolean done;

    Visit(World world, Guarantees guarantees, SimulatedNode node, List<String> names, Options options, Visit outer) {
        this.world = world;
        this.guarantees = guarantees;
        this.node = node;
        this.names = names;
        this.options = options;
        this.outer = outer;
        body = world.chance(85) ? world.duration(MICROS, SECONDS / 10) : world.between(0, 2 * SECONDS);
        id = node.name + "/" + guarantees.expect(this);
    }

    /** Calls {@code acquire()}, and interrupts it after the delay unless that is negative. */
    void block(long interruptAfter) {
        begin("acquires");
        thread = outer != null ? outer.thread : new Thread(id);
        blocked = new SteppedCall(node.engine, names, options, thread, this::unpark, node.scheduler.now());
        if (interruptAfter >= 0) {
            node.scheduler.runAfter(interruptAfter, this::interrupt);
        }
        step();
    }

    /** Calls {@code acquireAsync()}, and cancels it after the delay unless that is negative. */
    @SuppressWarnings("FutureReturnValueIgnored") // the stage only hands its result to the next step
    void callAsync(long cancelAfter) {
        begin("acquires asynchronously");
        if (!node.scheduler.survives(() -> result = node.engine.acquireAsync(names, options))) {
            settled(null, new Tripwire.Tripped());
            return;
        }
        // A broken guarantee must not be thrown inside the stage, which would swallow it.
        result.whenComplete((held, refusal) -> world.after(0, () -> settled(held, refusal)));
        if (cancelAfter >= 0) {
            node.scheduler.runAfter(cancelAfter, () -> node.scheduler.survives(() -> gaveUp = result.cancel(false)));
        }
    }

    private void begin(String how) {
        startedAt = world.now();
        pausedBefore = node.scheduler.pausedSoFar();
        world.trace(() -> "%s %s %s %s".formatted(id, how, names, describeOptions()));
    }

    private String describeOptions() {
        return "%d of permits %d%s, maxWait %s, lease %s, minHold %s, maxHold %s"
                .formatted(
                        options.take(),
                        permits(),
                        options.isFair() ? " fair" : "",
                        options.maxWait(),
                        options.lease(),
                        options.minHold(),
                        options.maxHold());
    }

    private void unpark() {
        node.scheduler.runAfter(node.scheduler.threadWakeUp(), this::step);
    }

    private void interrupt() {
        if (blocked != null) {
            gaveUp = true;
            thread.interrupt();
            unpark();
        }
    }

    private void step() {
        if (blocked == null) {
            return;
        }
        try {
            if (!node.scheduler.survives(() -> lease = blocked.step())) {
                settled(null, new Tripwire.Tripped());
                return;
            }
        } catch (RuntimeException refusal) {
            settled(null, refusal);
            return;
        }
        if (lease != null) {
            settled(lease, null);
        } else if (parkedUntil != blocked.nextStepAt()) {
            parkedUntil = blocked.nextStepAt();
            node.scheduler.runAt(parkedUntil, this::step);
        }
    }

    private void settled(HeldLease held, Throwable refusal) {
        blocked = null;
        world.trace(() -> id + (held != null ? " enters" : " is refused: " + refusal));
        if (held == null) {
            done = true;
            guarantees.refused(this, refusal);
            return;
        }
        lease = held;
        if (outer != null && Tripwire.isInstalled() && !outer.isValid() && !reenteredAnotherName()) {
            // The name was reset, so this call has waited for a lease of its own.
            outer = null;
        }
        held.onLost(() -> timesTold++);
        guarantees.entered(this);
        if (thread != null && world.chance(15)) {
            node.scheduler.runAfter(world.between(0, body), this::reenter);
        } else if (outer == null && options.exclusive() && options.minHold().isZero() && world.chance(10)) {
            node.scheduler.runAfter(world.between(0, body), this::downgrade);
        }
        node.scheduler.runAfter(body + 1, this::close);
    }

    /** A lease on several names is lost with any one of them, and its thread still holds the others. */
    private boolean reenteredAnotherName() {
        String name = names.get(0);
        return root().names.size() > 1
                && options.exclusive()
                && !outer.downgraded
                && lease.fencingToken(name) == outer.lease.fencingToken(name);
    }

    private void reenter() {
        if (!done) {
            new Visit(world, guarantees, node, List.of(world.oneOf(names)), options, this).block(-1);
        }
    }

    private void downgrade() {
        if (!done && isValid()) {
            world.trace(() -> id + " downgrades");
            downgraded = true;
            node.scheduler.survives(() -> SteppedCall.downgrade(lease));
        }
    }

    private void close() {
        boolean wasValid = isValid();
        try {
            closeFailed = !node.scheduler.survives(lease::close);
        } catch (LockLostException lost) {
            closeThrew = true;
        }
        done = true;
        world.trace(() -> id + (closeThrew ? " closes, and its lease was lost" : " closes"));
        guarantees.left(this, wasValid);
    }

    boolean isValid() {
        boolean valid = lease.isValid();
        Guarantees.require(!valid || invalidSince < 0, "a lost lease stays lost", this);
        if (!valid && invalidSince < 0) {
            invalidSince = world.now();
            pausedWhenInvalid = node.scheduler.pausedSoFar();
        }
        return valid;
    }

    /** The visit whose grant this one has. */
    Visit root() {
        return outer == null ? this : outer.root();
    }

    int permits() {
        return options.isShared() || downgraded ? 0 : options.permits();
    }

    boolean isDone() {
        return done;
    }

    @Override
    public String toString() {
        return id;
    }
}
