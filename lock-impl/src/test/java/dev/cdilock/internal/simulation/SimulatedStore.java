package dev.cdilock.internal.simulation;

import static dev.cdilock.internal.simulation.World.MICROS;
import static dev.cdilock.internal.simulation.World.MILLIS;
import static dev.cdilock.internal.simulation.World.SECONDS;

import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Outage;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One node's way to the {@link MemoryRedis}, on which any message may be lost, late or doubled. */
final class SimulatedStore implements Store, Outbox {
    /** No message is later than this. */
    static final long LONGEST_DELAY = 4 * SECONDS;

    private static final long ROLL_CALL_PERIOD = 200 * MILLIS;
    private static final Failure TIMED_OUT = new Failure("no answer", null, true, false);
    private static final Failure RECOVERING = new Failure("recovering", null, false, false);

    private final String node;
    private final World world;
    private final MemoryRedis redis;
    private final SimulatedScheduler scheduler;
    private final Predicate<Fault> strikes;
    private final SimulatedRecovery.Connection connection;
    private final boolean takesPushedGrants;
    private final Queue<Call> queued = new ArrayDeque<>();
    private final Set<String> released = new HashSet<>();
    private Pushes pushes;
    private int ids = 100_000;
    private int unanswered;
    private long arrivesAt;
    private long unsubscribedUntil;
    private long downUntil;
    private Failure outage;

    private static final class Call {
        final String id;
        final Supplier<String> text;
        final Supplier<Object> script;
        final Consumer<Object> onReply;
        final Consumer<Failure> onFailure;
        boolean acquires;
        int connection;

        Call(
                String id,
                Supplier<String> text,
                Supplier<Object> script,
                Consumer<Object> onReply,
                Consumer<Failure> onFailure) {
            this.id = id;
            this.text = text;
            this.script = script;
            this.onReply = onReply;
            this.onFailure = onFailure;
        }
    }

    SimulatedStore(
            String node,
            World world,
            MemoryRedis redis,
            SimulatedScheduler scheduler,
            SimulatedRecovery recovery,
            Predicate<Fault> strikes) {
        this.node = node;
        this.world = world;
        this.redis = redis;
        this.scheduler = scheduler;
        this.strikes = strikes;
        connection = recovery.new Connection();
        takesPushedGrants = world.chance(90);
    }

    void start(Pushes engine) {
        pushes = engine;
        scheduler.every(500 * MILLIS, this::greet);
    }

    private void greet() {
        if (world.now() >= downUntil && connection.greet(scheduler.now())) {
            world.trace(() -> node + " greets a new primary");
            scheduler.at(0, pushes::primaryChanged);
            scheduler.runAfter(ROLL_CALL_PERIOD, this::callRoll);
        }
    }

    private void callRoll() {
        if (connection.isRecovering()) {
            scheduler.runAfter(ROLL_CALL_PERIOD, this::callRoll);
            if (world.now() >= downUntil
                    && connection.isOpen(connection.number())
                    && !strikes.test(Fault.LOST_REQUESTS)) {
                scheduler.survives(() -> connection.callRoll(pushes.hasReclaimed()));
            }
        }
    }

    @Override
    public String newId(Terms terms) {
        return node + "." + ++ids + (takesPushedGrants && terms.minHoldMillis() == 0 ? "/" + terms.leaseMillis() : "");
    }

    @Override
    public Outbox acquire(
            String name, String id, int attempt, Terms terms, Demand demand, Label label, AcquireAnswer answer) {
        Call call = new Call(
                id,
                () -> "acquire %s %s attempt %d %s %s".formatted(name, id, attempt, terms, demand),
                () -> redis.acquire(name, id, attempt, terms, demand),
                reply -> {
                    if (reply instanceof Refusal refusal) {
                        answer.refused(refusal);
                    } else if (reply instanceof MemoryRedis.Granted granted) {
                        answer.granted(granted.tokenBase(), granted.take());
                    }
                },
                answer::failed);
        call.acquires = true;
        return queue(call);
    }

    @Override
    public Outbox renew(String name, Renewal renewal, Label label, HeldAnswer answer) {
        String id = renewal.id();
        if (renewal.terms().permits() == Terms.EXCLUSIVE && mayReclaim(name, renewal.confirmedAt())) {
            return queue(id, () -> "reclaim " + name + " " + id, connection.reclaim(name, renewal), answer);
        }
        Consumer<Object> onReply = wasHeld -> {
            if (!(Boolean) wasHeld && mayReclaim(name, renewal.confirmedAt())) {
                queue(id, () -> "reclaim " + name + " " + id, connection.reclaim(name, renewal), answer)
                        .send();
            } else {
                answer.answered((Boolean) wasHeld);
            }
        };
        return queue(new Call(
                id,
                () -> "renew %s %s take %d %s"
                        .formatted(name, id, renewal.terms().take(), renewal.merges()),
                () -> redis.renew(name, renewal),
                onReply,
                answer::failed));
    }

    @Override
    public long primaryChangedAt() {
        return connection.greetedAt();
    }

    @Override
    public boolean mayReclaim(String name, long confirmedAt) {
        return connection.isRecovering() && connection.greetedAt() > confirmedAt;
    }

    @Override
    public Outbox release(String name, String id, boolean tombstone, boolean unreceived, HeldAnswer answer) {
        return queue(
                id,
                () -> "release " + name + " " + id + (tombstone ? " tombstone" : "")
                        + (unreceived ? " unreceived" : ""),
                () -> {
                    released.add(id);
                    return redis.release(name, id, tombstone, unreceived);
                },
                answer);
    }

    @Override
    public Outbox raiseTokens(String name, long tokenBase) {
        throw new UnsupportedOperationException("only the fence raises tokens");
    }

    private Outbox queue(String id, Supplier<String> text, Supplier<Object> script, HeldAnswer answer) {
        return queue(new Call(id, text, script, reply -> answer.answered((Boolean) reply), answer::failed));
    }

    private Outbox queue(Call call) {
        queued.add(call);
        unanswered++;
        if (Tripwire.isArmed()) {
            scheduler.runAfter(200 * MILLIS, this::send);
        }
        return this;
    }

    @Override
    public void send() {
        while (!queued.isEmpty()) {
            transmit(queued.remove());
        }
    }

    /** On an idle connection the caller sometimes makes the round trip itself, and so runs the answer. */
    @Override
    public void sendWithin(long nanos) {
        if (nanos > 0 && unanswered == 1 && queued.size() == 1 && world.now() >= downUntil && world.chance(50)) {
            Call call = queued.remove();
            if (connect(call)) {
                deliver(call, run(call));
            }
        }
        send();
    }

    /** Returns false if the call fails unsent. */
    private boolean connect(Call call) {
        greet();
        call.connection = connection.number();
        if (world.now() < downUntil) {
            answerAfter(world.duration(MILLIS, 2 * SECONDS), call, outage);
            return false;
        }
        if (call.acquires && connection.isRecovering()) {
            answerAfter(latency(), call, RECOVERING);
            return false;
        }
        return true;
    }

    private void transmit(Call call) {
        if (!connect(call)) {
            return;
        }
        boolean isDoubled = strikes.test(Fault.DOUBLED_REQUESTS);
        if (isDoubled) {
            world.after(latency() + delay(), () -> run(call));
        }
        if (strikes.test(Fault.LOST_REQUESTS)) {
            answerAfter(delay(), call, TIMED_OUT);
        } else if (strikes.test(Fault.LATE_REQUESTS)) {
            arriveLate(call, isDoubled);
        } else {
            arrivesAt = Math.max(arrivesAt, world.now() + latency());
            world.at(arrivesAt, () -> reply(call, run(call)));
        }
    }

    /** The push for a double tells the node that its request has run, so it then leaves no tombstone. */
    private void arriveLate(Call call, boolean isDoubled) {
        if (world.chance(50)) {
            world.after(delay(), () -> reply(call, run(call)));
        } else {
            answerAfter(delay(), call, TIMED_OUT);
            world.after(delay(), () -> {
                boolean mustBeBarred = released.contains(call.id) && redis.losses() == 0 && !isDoubled;
                boolean granted = run(call) instanceof MemoryRedis.Granted;
                Guarantees.require(!(granted && mustBeBarred), "a late request is barred after its release", call.id);
            });
        }
    }

    private Object run(Call call) {
        Object reply = connection.isOpen(call.connection) ? call.script.get() : TIMED_OUT;
        world.trace(() -> "Redis runs " + call.text.get() + ": " + reply);
        return reply;
    }

    private void reply(Call call, Object reply) {
        if (strikes.test(Fault.LOST_REPLIES)) {
            answerAfter(delay(), call, TIMED_OUT);
        } else {
            answerAfter(strikes.test(Fault.LATE_REPLIES) ? delay() : latency(), call, reply);
        }
    }

    private void answerAfter(long delay, Call call, Object answer) {
        // A node that has greeted a new primary has cut its connections to the old one.
        scheduler.runAfter(delay, () -> deliver(call, call.connection == connection.number() ? answer : TIMED_OUT));
    }

    private void deliver(Call call, Object answer) {
        world.trace(() -> node + " hears of " + call.text.get() + ": " + answer);
        boolean delivered = false;
        try {
            delivered = scheduler.survives(() -> {
                if (answer instanceof Failure failure) {
                    call.onFailure.accept(failure);
                } else {
                    call.onReply.accept(answer);
                }
            });
        } finally {
            if (delivered) {
                unanswered--;
            } else {
                answerAfter(50 * MILLIS, call, TIMED_OUT);
            }
        }
    }

    void push(MemoryRedis.Push push) {
        if (!pushesArrive()
                || !connection.isOpen(connection.number())
                || world.now() < downUntil
                || strikes.test(Fault.LOST_PUSHES)) {
            return;
        }
        if (strikes.test(Fault.PAUSE)) {
            // A pause at a random time would seldom catch a push on its way.
            world.after(0, () -> scheduler.pause(delay()));
        }
        Runnable arrival = () -> {
            world.trace(() -> node + " gets " + push);
            scheduler.survives(() -> {
                if (push.event().equals("offer")) {
                    pushes.offered(push.name(), push.id());
                } else if (push.event().equals("grant")) {
                    pushes.granted(push.name(), push.id(), push.attempt(), push.tokenBase());
                } else {
                    pushes.revoked(push.name(), push.id());
                }
            });
        };
        scheduler.runAfter(strikes.test(Fault.LATE_PUSHES) ? delay() : latency(), arrival);
        if (strikes.test(Fault.DOUBLED_PUSHES)) {
            scheduler.runAfter(delay(), arrival);
        }
    }

    void unsubscribe(long nanos) {
        unsubscribedUntil = world.now() + nanos;
        scheduler.runAfter(latency(), pushes::missed);
        scheduler.runAfter(nanos, pushes::missed);
    }

    void failFor(long nanos) {
        downUntil = world.now() + nanos;
        outage = new Failure("outage", null, world.chance(50), world.chance(20));
    }

    private long latency() {
        return world.duration(50 * MICROS, 2 * MILLIS);
    }

    private long delay() {
        return world.chance(50) ? world.duration(MILLIS, LONGEST_DELAY) : world.between(MILLIS, 2 * SECONDS);
    }

    /** The simulated nodes have no {@code max-outage-wait}. */
    @Override
    public boolean isReachable() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Outage outage(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean pushesArrive() {
        return world.now() >= unsubscribedUntil;
    }

    /** Counts the calls that are queued or on their way. */
    int unanswered() {
        return unanswered;
    }
}
