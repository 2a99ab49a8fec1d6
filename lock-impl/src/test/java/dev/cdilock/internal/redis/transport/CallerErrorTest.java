package dev.cdilock.internal.redis.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.node.Node;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionFactory;
import redis.clients.jedis.ConnectionPool;
import redis.clients.jedis.HostAndPort;

class CallerErrorTest {
    @Test
    void anErrorBetweenARequestAndItsReplyDoesNotGiveThatReplyToTheNextCall() {
        AtomicBoolean overflow = new AtomicBoolean();
        try (RedisServer redis = RedisServer.start();
                ConnectionPool pool = overflowingPool(redis, overflow);
                RedisLocks other = RedisLocks.builder(redis.uri()).build();
                Node node =
                        Node.start(() -> pool, LockSettings.defaults().withGrace(Duration.ofSeconds(5)), List.of());
                HeldLease taken = other.named("taken").acquire()) {
            Locks locks = BlockLocks.outsideCdi(node.engine());
            await().until(node::reachable);
            locks.named("free").acquire().close();

            overflow.set(true);
            // A caller reads its own reply only if it finds the connection idle.
            for (int i = 0; i < 100 && overflow.get(); i++) {
                try (HeldLease free = locks.named("free").acquire()) {
                    assertThat(locks.named("taken").tryAcquire()).isEmpty();
                    assertThat(free.isValid() && taken.isValid()).isTrue();
                }
            }
            assertThat(overflow).isFalse();
        }
    }

    private static ConnectionPool overflowingPool(RedisServer redis, AtomicBoolean overflow) {
        Thread caller = Thread.currentThread();
        HostAndPort address = new HostAndPort("127.0.0.1", redis.port());
        return new ConnectionPool(new ConnectionFactory(address) {
            @Override
            public PooledObject<Connection> makeObject() {
                return new DefaultPooledObject<>(new Connection(address) {
                    @Override
                    public Object getUnflushedObject() {
                        if (Thread.currentThread().equals(caller) && overflow.getAndSet(false)) {
                            throw new StackOverflowError();
                        }
                        return super.getUnflushedObject();
                    }
                });
            }
        });
    }
}
