package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cdilock.testkit.LockTestExtension;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.RegisterExtension;

/** It shares the application with the other class, and its field is not static. */
@QuarkusTest
class OtherShopTest {
    @RegisterExtension
    final LockTestExtension redis = new LockTestExtension();

    @Inject
    Shop shop;

    @RepeatedTest(2)
    void aTestInheritsNoDataAndNoBusyName() {
        assertEquals(1L, redis.server().command("INCR", "runs"));
        assertTrue(shop.order(7));

        redis.makeBusy("dish:7");
    }
}
