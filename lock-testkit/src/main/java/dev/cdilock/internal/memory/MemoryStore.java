package dev.cdilock.internal.memory;

import dev.cdilock.LockInspector;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.node.Backend;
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
import dev.cdilock.internal.time.Scheduler;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One node's way to a {@link MemoryServer}. A call takes effect as it is made, so there is never anything to send. Its
 * answer comes on the node's timer thread, as pushes do, since the engine makes calls under its monitors.
 */
final class MemoryStore implements Store, Backend, Outbox {
    private static final AtomicLong NODES = new AtomicLong();
    private static final Failure ANSWER_THREW = new Failure("the answer could not be delivered", null, true, false);

    final String id = "node-" + NODES.incrementAndGet();
    final String name;

    private final MemoryServer server;
    private final Scheduler scheduler;
    private final AtomicLong ids = new AtomicLong();
    private volatile @Nullable Pushes engine;

    MemoryStore(MemoryServer server, LockSettings settings, Scheduler scheduler) {
        this.server = server;
        this.scheduler = scheduler;
        name = settings.nodeName().orElse(id);
    }

    @Override
    public Store store() {
        return this;
    }

    @Override
    public void start(Pushes pushes) {
        engine = pushes;
        server.join(this);
    }

    Pushes engine() {
        return Objects.requireNonNull(engine);
    }

    void push(Consumer<Pushes> push) {
        scheduler.at(0, () -> push.accept(engine()));
    }

    /** The lease after the slash lets the server push a whole grant, on the same terms as in Redis. */
    @Override
    public String newId(Terms terms) {
        boolean isPushable = terms.minHoldMillis() == 0 && terms.leaseMillis() <= COVERED_MILLIS;
        return id + "." + ids.incrementAndGet() + (isPushable ? "/" + terms.leaseMillis() : "");
    }

    @Override
    public Outbox acquire(Request request) {
        return deliver(server.acquire(request, name), request.answer());
    }

    @Override
    public Outbox renew(String name, Renewal renewal, Label label, Consumer<Answer> answer) {
        return deliver(server.renew(name, renewal, this.name, label), answer);
    }

    @Override
    public Outbox release(String name, String id, boolean tombstone, boolean unreceived, Consumer<Answer> answer) {
        // No request is ever on its way, so none needs a tombstone.
        return deliver(server.release(name, id, unreceived), answer);
    }

    @Override
    public Outbox raiseTokens(String name, long tokenBase) {
        server.raiseTokens(name, tokenBase);
        return this;
    }

    /** The scheduler runs a task again if it throws. */
    private Outbox deliver(Answer said, Consumer<Answer> answer) {
        AtomicBoolean wasTried = new AtomicBoolean();
        scheduler.at(0, () -> answer.accept(wasTried.getAndSet(true) ? ANSWER_THREW : said));
        return this;
    }

    @Override
    public void send() {}

    @Override
    public void sendWithin(long nanos) {}

    @Override
    public Marks marks() {
        return server;
    }

    @Override
    public long primaryChangedAt() {
        return Long.MIN_VALUE;
    }

    @Override
    public boolean mayReclaim(String name, long confirmedAt) {
        return false;
    }

    @Override
    public boolean isReachable() {
        return server.awayFor() == null;
    }

    @Override
    public @Nullable Outage outage(String name) {
        Duration awayFor = server.awayFor();
        return awayFor == null ? null : new Outage(MemoryServer.AWAY, scheduler.now() - awayFor.toNanos());
    }

    @Override
    public boolean pushesArrive() {
        return isReachable();
    }

    @Override
    public LockInspector inspector(Pushes pushes) {
        return server.inspector();
    }

    @Override
    public boolean refusesWrites() {
        return false;
    }

    @Override
    public void close() {
        server.leave(this);
    }
}
