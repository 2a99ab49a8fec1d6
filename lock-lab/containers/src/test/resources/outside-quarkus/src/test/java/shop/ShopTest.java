package shop;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locks;
import dev.cdilock.testkit.LockTestExtension;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@QuarkusTest
class ShopTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @Inject
    Shop shop;

    @Inject
    Locks locks;

    @Test
    void aBusyDishIsRefusedByTheTestsRedis() {
        redis.makeBusy("dish:7");

        assertNotEquals(List.of(), redis.server().command("KEYS", "*:lock:dish:7"));
        assertThrows(LockBusyException.class, () -> shop.order(7));
    }

    @Test
    void aLeaseIsLost() {
        assertThrows(LockLostException.class, () -> locks.named("menu").run(lease -> redis.loseLease("menu")));
    }

    @Test
    void anOutageBeginsAndEnds() {
        redis.takeRedisAway();
        assertThrows(LockUnavailableException.class, () -> locks.named("menu").tryAcquire());

        redis.bringRedisBack();
        assertTrue(shop.order(7));
    }

    @Test
    void aRestartForgetsWhatHasRun() {
        assertTrue(locks.named("payment").runOnce(Duration.ofHours(1), lease -> {}));
        assertFalse(locks.named("payment").runOnce(Duration.ofHours(1), lease -> {}));

        redis.restartRedis();

        assertTrue(locks.named("payment").runOnce(Duration.ofHours(1), lease -> {}));
    }
}
