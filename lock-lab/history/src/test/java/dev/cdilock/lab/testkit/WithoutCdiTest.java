package dev.cdilock.lab.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockSettings;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.LockTestExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WithoutCdiTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static final List<HeldLease> busyInEarlierTests = new ArrayList<>();
    private static RedisLocks locks;

    @BeforeAll
    static void startNode() {
        locks = RedisLocks.builder(redis.uri())
                .settings(LockSettings.defaults().withMaxWait(Duration.ofSeconds(2)))
                .build();
        redis.use(locks, locks.inspector());
    }

    @AfterAll
    static void stopNode() {
        locks.close();
    }

    @Test
    void everyHolderKnowsAtOnceThatItsLeaseIsLost() {
        HeldLease first = locks.named("menu").shared().acquire();
        HeldLease second = locks.named("menu")
                .shared()
                .acquireAsync()
                .toCompletableFuture()
                .join();
        redis.loseLease("menu");
        assertThat(List.of(first, second)).noneMatch(HeldLease::isValid).allSatisfy(lease -> {
            assertThatThrownBy(lease::close).hasMessageContaining("menu");
        });
    }

    @Test
    void losingALeaseThatNobodyHoldsIsAnError() {
        assertThatThrownBy(() -> redis.loseLease("dish:{dishId}"))
                .hasMessageContaining("Nobody holds \"dish:{dishId}\"");
    }

    @Test
    void aNameThatIsTakenCannotBeMadeBusy() {
        redis.makeBusy("taken");
        assertThatThrownBy(() -> redis.makeBusy("taken")).isInstanceOf(LockBusyException.class);
    }

    @Test
    void withNeitherANodeNorAContainerItSaysWhatToDo() {
        assertThatThrownBy(() -> new LockTestExtension().makeBusy("dish:7"))
                .hasMessageContaining("use(locks, inspector)");
    }

    @Nested
    class InANestedClass {
        @RepeatedTest(2)
        void aTestInheritsNoDataBusyNameOrFault() {
            assertThat(busyInEarlierTests).noneMatch(HeldLease::isValid);
            assertThat(redis.server().command("INCR", "runs")).isEqualTo(1L);
            busyInEarlierTests.add(redis.makeBusy("dish:7"));
            redis.takeRedisAway();
        }
    }
}
