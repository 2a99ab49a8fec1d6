package dev.cdilock.lab.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locked;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.junit5.EnableWeld;
import org.jboss.weld.junit5.WeldInitiator;
import org.jboss.weld.junit5.WeldSetup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The example in docs/testing.md. */
@EnableWeld
class WithWeldTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @WeldSetup
    final WeldInitiator weld = WeldInitiator.of(new Weld().addBeanClasses(Kitchen.class, TestRedis.class));

    @Inject
    Kitchen kitchen;

    static class TestRedis {
        @Produces
        LockSettings settings() {
            return redis.settings();
        }
    }

    @ApplicationScoped
    static class Kitchen {
        @Locked(value = "dish:{dishId}", maxWait = "100ms")
        public String order(long dishId, Runnable whileCooking) {
            whileCooking.run();
            return "served";
        }
    }

    @Test
    void aBusyDishIsRefusedUntilItIsLetGo() {
        HeldLease busy = redis.makeBusy("dish:7");
        assertThatThrownBy(() -> kitchen.order(7, () -> {})).isInstanceOf(LockBusyException.class);
        assertThat(kitchen.order(8, () -> {})).isEqualTo("served");
        busy.close();
        assertThat(kitchen.order(7, () -> {})).isEqualTo("served");
    }

    @Test
    void aLeaseLostWhileCookingIsReported() {
        assertThatThrownBy(() -> kitchen.order(7, () -> redis.loseLease("dish:7")))
                .isInstanceOf(LockLostException.class);
    }

    @Test
    void ordersFailWhileRedisIsAway() {
        redis.takeRedisAway();
        assertThatThrownBy(() -> kitchen.order(7, () -> {})).isInstanceOf(LockUnavailableException.class);
        redis.bringRedisBack();
        assertThat(kitchen.order(7, () -> {})).isEqualTo("served");
    }
}
