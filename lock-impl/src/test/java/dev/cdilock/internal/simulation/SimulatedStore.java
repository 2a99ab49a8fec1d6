package dev.cdilock.internal.simulation;

import static dev.cdilock.internal.simulation.World.MICROS;
import static dev.cdilock.internal.simulation.World.MILLIS;
import static dev.cdilock.internal.simulation.World.SECONDS;

import dev.cdilock.internal.memory.MemoryRedis;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.recovery.Greeting;
import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Marks;
import dev.cdilock.internal.store.Outage;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Request;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.store.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One node's way to the {@link MemoryRedis}, on which any message may be lost, late or doubled. */
final class SimulatedStore implements Store, Outbox {
    /** No message is later than this. */
    static final long LONGEST_DELAY = 4 * SECONDS;

    private static final Keys.Key ANY_KEY = new Keys("cdilock").of("any");
    private static final Failure TIMED_OUT = new Failure("no answer", null, true, false);
    private static final Failure EMPTIED = new Failure("emptied", new Greeting.Emptied(), true, false);
    private static final Failure RECOVERING = new Failure("recovering", null, false, false);

    private final String node;
    private final World world;
    private final MemoryRedis redis;
    private final SimulatedScheduler scheduler;
    private final Predicate<Fault> strikes;
    private final SimulatedPrimary primary;
    private final boolean takesPushedGrants;
    private final int mostNamesInOrder;
    private final Queue<Message> queued = new ArrayDeque<>();
    private final Set<String> released = new HashSet<>();
    private Pushes pushes;
    private SimulatedLink link;
    private int ids = 100_000;
    private int unanswered;
    private long arrivesAt;
    private long unsubscribedUntil;
    private long downUntil;
    private Failure outage;

    private static final class Message {
        final String id;
        final Supplier<String> text;
        final Supplier<Object> script;
        final Consumer<Object> onReply;
        final Consumer<Failure> onFailure;
        boolean acquires;
        boolean grants;
        SimulatedLink.Socket socket;

        Message(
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
            SimulatedPrimary primary,
            Predicate<Fault> strikes) {
        this.node = node;
        this.world = world;
        this.redis = redis;
        this.scheduler = scheduler;
        this.strikes = strikes;
        this.primary = primary;
        takesPushedGrants = world.chance(90);
        mostNamesInOrder = world.oneOf(List.of(1, 2, 64, 64));
    }

    void start(Pushes engine) {
        pushes = engine;
        link = new SimulatedLink(node, primary, scheduler, engine, this::callRoll);
        link.connect();
        scheduler.every(Limits.WATCH_PERIOD, () -> {
            if (world.now() >= downUntil) {
                link.watch();
            }
        });
    }

    /** Greets the primary again, which shows it the nodes that have started since. */
    void meetTheOthers() {
        link.socket().cut();
        link.connect();
    }

    private Outbox callRoll(Call call) {
        return queue(node, () -> "a roll call", () -> primary.run(call.plain), call, false);
    }

    @Override
    public String newId(Terms terms) {
        return node + "." + ++ids + (takesPushedGrants && terms.minHoldMillis() == 0 ? "/" + terms.leaseMillis() : "");
    }

    @Override
    public Outbox acquire(Request request) {
        Message call = new Message(
                request.id(),
                () -> "acquire %s %s attempt %d %s %s"
                        .formatted(request.name(), request.id(), request.attempt(), request.terms(), request.demand()),
                () -> run(request),
                reply -> request.answer().accept((Answer) reply),
                request.answer()::accept);
        call.acquires = true;
        call.grants = true;
        return queue(call);
    }

    @Override
    public int mostNamesInOrder() {
        return mostNamesInOrder;
    }

    @Override
    public Outbox acquireInOrder(List<Request> requests) {
        Queue<Request> unheard = new ArrayDeque<>(requests);
        Consumer<IntFunction<Answer>> answerAll = answers -> {
            // One that throws stays, and so gets the failure that follows.
            while (!unheard.isEmpty()) {
                unheard.element().answer().accept(answers.apply(requests.size() - unheard.size()));
                unheard.remove();
            }
        };
        Message call = new Message(
                requests.get(0).id(),
                () -> "acquire in order "
                        + requests.stream()
                                .map(each -> each.name() + " " + each.id())
                                .toList(),
                () -> runInOrder(requests),
                replies -> answerAll.accept(index -> (Answer) ((List<?>) replies).get(index)),
                failure -> answerAll.accept(index -> failure));
        call.acquires = true;
        call.grants = true;
        return queue(call);
    }

    private Answer run(Request request) {
        return redis.acquire(request.name(), request.id(), request.attempt(), request.terms(), request.demand());
    }

    private List<Answer> runInOrder(List<Request> requests) {
        List<Answer> answers = new ArrayList<>();
        for (Request each : requests) {
            answers.add(answers.stream().allMatch(Answer.Granted.class::isInstance) ? run(each) : new Answer.Skipped());
        }
        return answers;
    }

    @Override
    public Outbox renew(String name, Renewal renewal, Label label, Consumer<Answer> answer) {
        Function<Call, Outbox> toRedis = call -> {
            boolean reclaims = Script.RECLAIM.equals(call.script);
            long opened = reclaims ? number(call.arguments[5]) : 0;
            long ends = reclaims ? number(call.arguments[6]) : 0;
            return queue(
                    renewal.id(),
                    () -> (reclaims ? "reclaim " : "renew ") + name + " " + renewal,
                    () -> (reclaims ? redis.reclaim(name, renewal, opened, ends) : redis.renew(name, renewal))
                            ? 1L
                            : 0L,
                    call,
                    true);
        };
        return link.renewals(toRedis).renew(ANY_KEY, renewal, Argument.of(0), answer);
    }

    private static long number(Argument argument) {
        return Long.parseLong(Replies.text(argument.getRaw()));
    }

    @Override
    public Marks marks() {
        throw new UnsupportedOperationException("the engine has no marks");
    }

    @Override
    public long primaryChangedAt() {
        return link.recovery.primaries().changedAt();
    }

    @Override
    public boolean mayReclaim(String name, long confirmedAt) {
        return link.recovery.primaries().windowToReclaim(0, confirmedAt) != null;
    }

    @Override
    public Outbox release(String name, String id, boolean tombstone, boolean unreceived, Consumer<Answer> answer) {
        return queue(new Message(
                id,
                () -> "release " + name + " " + id + (tombstone ? " tombstone" : "")
                        + (unreceived ? " unreceived" : ""),
                () -> {
                    released.add(id);
                    return new Answer.Found(redis.release(name, id, tombstone, unreceived));
                },
                reply -> answer.accept((Answer) reply),
                answer::accept));
    }

    @Override
    public Outbox raiseTokens(String name, long tokenBase) {
        throw new UnsupportedOperationException("only the fence raises tokens");
    }

    /** For a call that the product's own code has made. */
    private Outbox queue(String id, Supplier<String> text, Supplier<Object> script, Call call, boolean grants) {
        Message message = new Message(
                id,
                text,
                script,
                reply -> answer(call, () -> call.reply(reply)),
                failure -> answer(call, () -> call.fail(failure)));
        message.grants = grants;
        return queue(message);
    }

    private static void answer(Call call, Runnable answering) {
        answering.run();
        if (!call.isAnswered()) {
            throw call.thrown() instanceof Error error ? error : new AssertionError(call.thrown());
        }
    }

    private Outbox queue(Message call) {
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
            Message call = queued.remove();
            if (connect(call)) {
                deliver(call, run(call));
            }
        }
        send();
    }

    /** Returns false if the call fails unsent. */
    private boolean connect(Message call) {
        call.socket = world.now() < downUntil ? link.socket() : link.connect();
        if (world.now() < downUntil) {
            answerAfter(world.duration(MILLIS, 2 * SECONDS), call, outage);
            return false;
        }
        if (call.acquires && call.socket.greeting.isRecovering(scheduler.now())) {
            answerAfter(latency(), call, RECOVERING);
            return false;
        }
        return true;
    }

    private void transmit(Message call) {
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
    private void arriveLate(Message call, boolean isDoubled) {
        if (world.chance(50)) {
            world.after(delay(), () -> reply(call, run(call)));
        } else {
            answerAfter(delay(), call, TIMED_OUT);
            world.after(delay(), () -> {
                boolean mustBeBarred = released.contains(call.id) && redis.losses() == 0 && !isDoubled;
                boolean granted = run(call) instanceof Answer.Granted;
                Guarantees.require(!(granted && mustBeBarred), "a late request is barred after its release", call.id);
            });
        }
    }

    private Object run(Message call) {
        Object said = call.socket.reachesTheServer() ? call.script.get() : TIMED_OUT;
        boolean counts = !call.grants
                || said instanceof Failure
                || call.socket.greeting.vouchesFor(primary.roster.record(), call.acquires);
        Object reply = counts ? said : EMPTIED;
        trace(call, () -> "Redis runs " + call.text.get() + ": " + show(reply));
        return reply;
    }

    /** Routine roll calls would crowd out the rest. */
    private void trace(Message call, Supplier<String> event) {
        if (!call.id.equals(node) || call.socket.greeting.isRecovering(scheduler.now())) {
            world.trace(event);
        }
    }

    private static String show(Object reply) {
        return reply instanceof List<?> parts
                ? parts.stream().map(Replies::text).toList().toString()
                : reply.toString();
    }

    private void reply(Message call, Object reply) {
        if (strikes.test(Fault.LOST_REPLIES)) {
            answerAfter(delay(), call, TIMED_OUT);
        } else {
            answerAfter(strikes.test(Fault.LATE_REPLIES) ? delay() : latency(), call, reply);
        }
    }

    private void answerAfter(long delay, Message call, Object answer) {
        // A node that has greeted a new primary has cut its connections to the old one.
        scheduler.runAfter(delay, () -> deliver(call, call.socket.isCut() ? TIMED_OUT : answer));
    }

    private void deliver(Message call, Object answer) {
        trace(call, () -> node + " hears of " + call.text.get() + ": " + show(answer));
        if (answer.equals(EMPTIED)) {
            call.socket.cut();
        }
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
                || !link.socket().reachesTheServer()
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
            scheduler.survives(() -> push.deliverTo(pushes));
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
