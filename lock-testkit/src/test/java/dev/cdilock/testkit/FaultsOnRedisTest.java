package dev.cdilock.testkit;

import dev.cdilock.LockInspector;
import dev.cdilock.Locks;
import dev.cdilock.redis.RedisLocks;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("wide")
class FaultsOnRedisTest extends FaultsContract {
    @RegisterExtension
    final LockTestExtension redis = new LockTestExtension();

    private RedisLocks locks;

    @BeforeEach
    void startNode() {
        locks = RedisLocks.builder(redis.uri())
                .settings(redis.settings().withGrace(Duration.ofSeconds(5)))
                .build();
        redis.use(locks, locks.inspector());
    }

    @AfterEach
    void stopNode() {
        locks.close();
    }

    @Override
    LockTestExtension faults() {
        return redis;
    }

    @Override
    Locks locks() {
        return locks;
    }

    @Override
    LockInspector inspector() {
        return locks.inspector();
    }
}
