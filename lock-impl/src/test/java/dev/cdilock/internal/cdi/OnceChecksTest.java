package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locked;
import dev.cdilock.Once;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code @Once} at deployment, and in an application with no transactions. */
class OnceChecksTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @ApplicationScoped
    public static class Faulty {
        @Once("a")
        public int hasAResult() {
            return 1;
        }

        @Once(value = "a", remember = "7")
        public void hasNoUnit() {}

        @Once("a:{missing}")
        public void hasABadTemplate() {}

        @Once("a")
        @Locked("b")
        public void hasBoth() {}

        @Once("a")
        @Retry
        public void triesAgainInside() {}

        @Locked("c")
        public void goesAroundTheMark() {
            marked();
        }

        @Once("c")
        public void marked() {}
    }

    @ApplicationScoped
    @Locked
    public static class LockedAsAWhole {
        @Once("a")
        public void hasBothThroughItsClass() {}
    }

    @ApplicationScoped
    public static class Job {
        @Once("job:{day}")
        public void run(int day, Runnable body) {
            body.run();
        }
    }

    @Test
    void whatCouldRunTwiceOrNotAtAllFailsTheDeployment() {
        assertThat(App.problems(redis.settings(), Faulty.class, LockedAsAWhole.class))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains("hasAResult", "void or Optional"),
                        line -> assertThat(line).contains("triesAgainInside", "@Retry"),
                        line -> assertThat(line).contains("hasNoUnit", "remember", "no unit"),
                        line -> assertThat(line).contains("hasABadTemplate", "missing"),
                        line -> assertThat(line).contains("hasBoth()", "both @Once and @Locked"),
                        line -> assertThat(line).contains("hasBothThroughItsClass", "both @Once and @Locked"),
                        line -> assertThat(line).contains("goesAroundTheMark", "mark of @Once"));
    }

    @Test
    void theMarkOutlivesTheApplication() {
        AtomicInteger runs = new AtomicInteger();
        for (int start = 0; start < 2; start++) {
            try (App app = App.on(redis, Job.class)) {
                app.get(Job.class).run(1, runs::incrementAndGet);
            }
        }

        assertThat(runs).hasValue(1);
    }
}
