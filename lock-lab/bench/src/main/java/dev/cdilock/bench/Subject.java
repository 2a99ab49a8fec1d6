package dev.cdilock.bench;

import dev.cdilock.HeldLease;
import dev.cdilock.LockRequest;
import dev.cdilock.LockSettings;
import dev.cdilock.bench.Client.Mutex;
import dev.cdilock.redis.RedisLocks;
import java.net.URI;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.redisson.Redisson;
import org.redisson.api.RPermitExpirableSemaphore;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.integration.redis.util.RedisLockRegistry;
import org.springframework.integration.redis.util.RedisLockRegistry.RedisLockType;

/** A lock under test. Each is given Redis's address and keeps every other default, unless its title says otherwise. */
enum Subject {
    CDILOCK("cdi-lock"),
    BACKGROUND("cdi-lock, background release"),
    RELEASED("cdi-lock, released"),
    REDISSON("Redisson"),
    SPRING_SPIN("Spring, spin"),
    SPRING_PUBSUB("Spring, pub/sub"),
    /** The workload's {@link Limit}. */
    LIMIT("The limit");

    static final String HOST = "127.0.0.1";

    final String title;

    Subject(String title) {
        this.title = title;
    }

    /** Tells whether this is another project's lock. */
    boolean isPeer() {
        return this == REDISSON || this == SPRING_SPIN || this == SPRING_PUBSUB;
    }

    /** Tells whether it has read locks, permits, fair locks and locks on several names. */
    boolean hasModes() {
        return this != SPRING_SPIN && this != SPRING_PUBSUB;
    }

    String titleOn(Workload workload) {
        return this == LIMIT ? "limit: " + workload.limit().title : title;
    }

    Client connect(int port, Load.Body body) {
        if ((this == RELEASED) != Release.isRunning()) {
            throw new IllegalStateException(title + " has the wrong jars in this JVM: run it in Fork.of(" + this + ")");
        }
        return switch (this) {
            case CDILOCK, RELEASED -> cdiLock(port, LockSettings.defaults());
            case BACKGROUND -> cdiLock(port, LockSettings.defaults().withBackgroundRelease(true));
            case LIMIT -> Limit.of(body).connect(port);
            case REDISSON -> redisson(port);
            case SPRING_SPIN -> spring(port, RedisLockType.SPIN_LOCK);
            case SPRING_PUBSUB -> spring(port, RedisLockType.PUB_SUB_LOCK);
        };
    }

    static URI uri(int port) {
        return URI.create("redis://" + HOST + ":" + port);
    }

    private static Client cdiLock(int port, LockSettings settings) {
        RedisLocks locks = RedisLocks.builder(uri(port)).settings(settings).build();
        return new Client(
                (names, mode) -> {
                    LockRequest request = mode.applyTo(locks.named(names.toArray(String[]::new)));
                    return body -> {
                        try (HeldLease unused = request.acquire()) {
                            body.run();
                        }
                    };
                },
                locks::close);
    }

    private static Client redisson(int port) {
        Config config = new Config();
        config.useSingleServer().setAddress(uri(port).toString());
        RedissonClient redisson = Redisson.create(config);
        return new Client(
                (names, mode) -> names.size() > 1
                        ? Mutex.of(redisson.getMultiLock("group", List.<Object>copyOf(names)))
                        : oneOfRedisson(redisson, names.get(0), mode),
                redisson::shutdown);
    }

    private static Mutex oneOfRedisson(RedissonClient redisson, String name, Mode mode) {
        return switch (mode) {
            case PLAIN -> Mutex.of(redisson.getLock(name));
            case SHARED -> Mutex.of(redisson.getReadWriteLock(name).readLock());
            case PERMITS -> onePermitOf(redisson.getPermitExpirableSemaphore(name));
            case FAIR -> Mutex.of(redisson.getFairLock(name));
        };
    }

    /** A permit expires after cdi-lock's default lease. */
    private static Mutex onePermitOf(RPermitExpirableSemaphore semaphore) {
        semaphore.trySetPermits(Mode.PERMITS.capacity);
        long leaseMillis = LockSettings.defaults().lease().toMillis();
        return body -> {
            String permit;
            try {
                permit = semaphore.acquire(leaseMillis, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("Interrupted while waiting for a permit", e);
            }
            try {
                body.run();
            } finally {
                semaphore.release(permit);
            }
        };
    }

    private static Client spring(int port, RedisLockType type) {
        LettuceConnectionFactory connections = new LettuceConnectionFactory(HOST, port);
        connections.afterPropertiesSet();
        RedisLockRegistry registry = new RedisLockRegistry(connections, "spring");
        registry.setRedisLockType(type);
        return new Client((names, plain) -> Mutex.of(registry.obtain(names.get(0))), () -> {
            registry.destroy();
            connections.destroy();
        });
    }
}
