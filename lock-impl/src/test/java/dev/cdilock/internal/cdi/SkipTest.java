package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.intercept.Skips;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SkipTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @AutoClose
    private final Logs logs = new Logs();

    @ApplicationScoped
    public static class Jobs {
        @Locked(value = "job", maxWait = "0", skipIfUnavailable = true)
        public void run(Runnable body) {
            body.run();
        }

        @Locked(value = "job", skipIfBusy = true, skipIfUnavailable = true)
        public Optional<String> fetch(Supplier<String> body) {
            return Optional.of(body.get());
        }

        @Locked(value = "job", skipIfBusy = true)
        public void onlyIfBusy() {}
    }

    @Test
    void anOutageSkipsTheBodyWithAWarningAndTheNextCallRuns() {
        AtomicInteger runs = new AtomicInteger();
        try (App app = App.on(redis, Jobs.class)) {
            Jobs jobs = app.get(Jobs.class);
            redis.takeRedisAway();

            jobs.run(runs::incrementAndGet);
            assertThat(jobs.fetch(() -> "ran")).isEmpty();
            assertThatThrownBy(jobs::onlyIfBusy).isInstanceOf(LockUnavailableException.class);
            assertThat(runs).hasValue(0);
            assertThat(logs.warnings()).hasSize(2).allMatch(line -> line.contains("Lock \"job\" is unavailable"));

            redis.bringRedisBack();
            jobs.run(runs::incrementAndGet);
            assertThat(runs).hasValue(1);
        }
    }

    @Test
    void aBusyLockAndTheBodysOwnOutageStillThrow() {
        try (App app = App.on(redis, Jobs.class)) {
            Jobs jobs = app.get(Jobs.class);
            LockUnavailableException nested = new LockUnavailableException("job", "nested", null);

            assertThatThrownBy(() -> jobs.run(() -> {
                        throw nested;
                    }))
                    .isSameAs(nested);
            redis.makeBusy("job");
            assertThatThrownBy(() -> jobs.run(() -> {})).isInstanceOf(LockBusyException.class);
            assertThat(jobs.fetch(() -> "ran")).isEmpty();
            assertThat(logs.warnings()).isEmpty();
        }
    }

    @Test
    void everySkipIsCountedAndAMethodLogsOnceASecond() throws Exception {
        AtomicLong now = new AtomicLong(Long.MAX_VALUE);
        List<String> counted = new ArrayList<>();
        Skips skips = new Skips(now::get, (template, outcome) -> counted.add(template + " " + outcome.label()));
        Method method = Jobs.class.getMethod("onlyIfBusy");

        for (int i = 0; i < 5; i++) {
            skips.report(method, "job", new LockUnavailableException("job", "away", null));
            now.addAndGet(TimeUnit.MILLISECONDS.toNanos(400));
        }

        assertThat(counted).hasSize(5).containsOnly("job unavailable");
        assertThat(logs.warnings())
                .satisfiesExactly(
                        first -> assertThat(first).contains("#onlyIfBusy(). Lock"),
                        second -> assertThat(second).contains("and 2 more"));
    }
}
