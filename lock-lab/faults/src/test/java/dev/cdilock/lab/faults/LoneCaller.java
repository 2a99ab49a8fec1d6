package dev.cdilock.lab.faults;

import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.lab.rig.Child;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.Waits;
import dev.cdilock.redis.RedisLocks;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import redis.clients.jedis.Connection;
import redis.clients.jedis.ConnectionFactory;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.providers.PooledConnectionProvider;

/** A program of {@link VirtualThreadsTest}. It counts the replies that a caller reads, on each kind of thread. */
final class LoneCaller {
    private static final AtomicInteger READ_BY_CALLER = new AtomicInteger();

    private LoneCaller() {}

    public static void main(String[] args) throws Exception {
        ExecutorService virtual = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        LockSettings settings = LockSettings.defaults().withPrefix(args[1]).withGrace(Duration.ofSeconds(2));
        HostAndPort address = Site.address(Integer.parseInt(args[0]));
        try (RedisClient client = RedisClient.builder()
                        .hostAndPort(address)
                        .connectionProvider(new PooledConnectionProvider(counting(address)))
                        .build();
                RedisLocks locks = RedisLocks.builder(client).settings(settings).build()) {
            Child.say(repliesRead(locks));
            Child.say(Waits.result(virtual.submit(() -> repliesRead(locks))));
        }
    }

    private static int repliesRead(Locks locks) {
        READ_BY_CALLER.set(0);
        for (int i = 0; i < 200; i++) {
            locks.named("dish").acquire().close();
        }
        return READ_BY_CALLER.get();
    }

    private static ConnectionFactory counting(HostAndPort address) {
        return new ConnectionFactory(address) {
            @Override
            public PooledObject<Connection> makeObject() {
                return new DefaultPooledObject<>(new Connection(address) {
                    @Override
                    public Object getUnflushedObject() {
                        if (!Thread.currentThread().getName().startsWith("cdilock-")) {
                            READ_BY_CALLER.incrementAndGet();
                        }
                        return super.getUnflushedObject();
                    }
                });
            }
        };
    }
}
