package dev.cdilock.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locked;
import dev.cdilock.Once;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.weld.junit5.EnableWeld;
import org.jboss.weld.junit5.WeldInitiator;
import org.jboss.weld.junit5.WeldSetup;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.UnifiedJedis;

@EnableWeld
@Tag("wide")
class WeldInMemoryTest {
    @RegisterExtension
    static final LockTestExtension faults = LockTestExtension.inMemory();

    @WeldSetup
    final WeldInitiator weld = LockedWeld.of(faults, Kitchen.class, RealRedis.class);

    @ApplicationScoped
    public static class Kitchen {
        @Locked(value = "dish:{dishId}", maxWait = "0")
        public void order(long dishId, Runnable whileCooking) {
            whileCooking.run();
        }

        @Once("payment:{id}")
        public void pay(long id, Runnable charge) {
            charge.run();
        }
    }

    static class RealRedis {
        @Produces
        @Singleton
        UnifiedJedis client() {
            throw new AssertionError("The application's own Redis was asked for");
        }
    }

    @Test
    void theFaultsReachALockedMethod(Kitchen kitchen) {
        faults.makeBusy("dish:7");
        assertThatThrownBy(() -> kitchen.order(7, () -> {})).isInstanceOf(LockBusyException.class);

        assertThatThrownBy(() -> kitchen.order(8, () -> faults.loseLease("dish:8")))
                .isInstanceOf(LockLostException.class);

        faults.takeRedisAway();
        assertThatThrownBy(() -> kitchen.order(9, () -> {})).isInstanceOf(LockUnavailableException.class);
    }

    @RepeatedTest(2)
    void aTestInheritsNoMarkAndNoOutage(Kitchen kitchen) {
        AtomicInteger charges = new AtomicInteger();

        kitchen.pay(1, charges::incrementAndGet);
        kitchen.pay(1, charges::incrementAndGet);

        assertThat(charges).hasValue(1);
        faults.takeRedisAway();
    }
}
