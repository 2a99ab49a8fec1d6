package dev.cdilock.internal.redis.transport;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.awaitility.Awaitility.await;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.RedisStore;
import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Request;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.time.SystemScheduler;
import dev.cdilock.internal.time.Threads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionFactory;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.HostAndPort;

/** A connected store with no engine, whose replies a test can change and whose pushes it can make throw. */
final class BareStore implements Pushes, AutoCloseable {
    static final Terms TERMS = new Terms(Terms.EXCLUSIVE, 600_000, 0);
    static final Label LABEL = new Label("test", "", 0, 0, 0);
    static final long LONG = MINUTES.toNanos(1);

    final Threads threads = new Threads();
    final SystemScheduler scheduler = new SystemScheduler(threads);
    final RedisStore store;

    /** The pushes that were handled, each as its method's name. */
    final List<String> pushes = new CopyOnWriteArrayList<>();

    volatile UnaryOperator<Object> onReply = reply -> reply;
    volatile UnaryOperator<String> onPush = push -> push;
    volatile Runnable onConnect = () -> {};

    private final ConnectionPool pool;

    BareStore(int port, Duration grace) {
        HostAndPort address = new HostAndPort("127.0.0.1", port);
        pool = new ConnectionPool(new ConnectionFactory(address) {
            @Override
            public PooledObject<Connection> makeObject() {
                onConnect.run();
                Connection connection = new Connection(address) {
                    @Override
                    public Object getUnflushedObject() {
                        Object reply = super.getUnflushedObject();
                        return onReply.apply(reply);
                    }
                };
                return new DefaultPooledObject<>(connection);
            }
        });
        store = new RedisStore(
                () -> pool,
                LockSettings.defaults().withGrace(grace).withRecoveryWindow(Duration.ZERO),
                scheduler,
                threads);
        store.start(this);
        await().until(() -> store.isReachable() && pushes.contains("missed"));
        pushes.clear();
    }

    Outbox acquire(String name, Heard answer) {
        return store.acquire(new Request(name, store.newId(TERMS), 0, TERMS, Demand.NONE, LABEL, () -> true, answer));
    }

    /** Makes a call through the lane's thread, and returns its answer. */
    Object acquire(String name) {
        Heard answer = new Heard();
        acquire(name, answer).send();
        return answer.await();
    }

    @Override
    public void offered(String name, String id) {
        pushes.add(onPush.apply("offered"));
    }

    @Override
    public void granted(String name, String id, int attempt, long tokenBase) {
        pushes.add(onPush.apply("granted"));
    }

    @Override
    public void primaryChanged() {
        pushes.add(onPush.apply("primaryChanged"));
    }

    @Override
    public boolean hasReclaimed() {
        return true;
    }

    @Override
    public void revoked(String name, String id) {
        pushes.add(onPush.apply("revoked"));
    }

    @Override
    public void missed() {
        pushes.add(onPush.apply("missed"));
    }

    @Override
    public void close() {
        store.close();
        scheduler.close();
        threads.join(LONG);
        pool.close();
    }
}
