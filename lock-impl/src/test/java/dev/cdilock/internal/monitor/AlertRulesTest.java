package dev.cdilock.internal.monitor;

import static dev.cdilock.internal.monitor.Caller.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.Leadership;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.cdi.App;
import dev.cdilock.testkit.LockTestExtension;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's rule file on what a new application reports before and after the first event in its life. */
@Tag("wide")
class AlertRulesTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private App app;
    private Kitchen kitchen;
    private Promtool promtool;
    private Map<String, Long> atTheStart;

    @BeforeEach
    void deploy(@TempDir Path folder) throws IOException {
        promtool = new Promtool(folder);
        app = App.on(redis, Kitchen.class, RecordingRegistry.class);
        kitchen = app.get(Kitchen.class);
        atTheStart = scrape();
    }

    @AfterEach
    void undeploy() {
        app.close();
    }

    @Test
    void theRuleFileIsValidAndHasNoAlertThatIsNotTestedHere() {
        assertThat(promtool.checkRules()).contains("SUCCESS: 5 rules found");
    }

    @Test
    void ordinaryWorkRaisesNoAlert() throws IOException {
        kitchen.order("1", () -> {});
        kitchen.pay("1");
        kitchen.pay("1");
        redis.makeBusy("nightly");
        kitchen.nightly();
        Leadership leader = standFor("outbox");
        soon().until(leader::isLeader);
        for (int i = 0; i < 25; i++) {
            var unused = standFor("outbox");
        }
        soon().until(() -> scrape().getOrDefault("cdilock_waiting{template=\"lead()\"}", 0L) == 25);
        crowd(20);

        expect(List.of(), List.of());
    }

    @Test
    void aMethodsFirstLostLeaseRaisesAnAlert() throws IOException {
        assertThatThrownBy(() -> kitchen.order("1", () -> redis.loseLease("dish:1")))
                .isInstanceOf(LockLostException.class);
        awaitALoss("dish:{id}");

        expect(List.of("LockLeaseLost"), List.of());
    }

    @Test
    void aBlocksFirstLostLeaseRaisesAnAlert() throws IOException {
        assertThatThrownBy(() -> app.locks().named("a").run(lease -> redis.loseLease("a")))
                .isInstanceOf(LockLostException.class);
        awaitALoss("programmatic");

        expect(List.of("LockLeaseLost"), List.of());
    }

    @Test
    void aBlocksFirstCallInAnOutageRaisesAnAlert() throws IOException {
        redis.takeRedisAway();
        assertThatThrownBy(() -> app.locks().named("a").maxWait(Duration.ZERO).run(lease -> {}))
                .isInstanceOf(LockUnavailableException.class);

        expect(List.of("LocksUnavailable"), List.of());
    }

    @Test
    void aJobsFirstSkipInAnOutageRaisesAnAlert() throws IOException {
        redis.takeRedisAway();
        kitchen.nightly();

        expect(List.of("LocksUnavailable", "JobSkippedInOutage"), List.of());
    }

    @Test
    void aLeaderWithNoSuccessorRaisesTwoAlerts() throws IOException {
        Leadership leader = standFor("outbox");
        soon().until(leader::isLeader);
        redis.changeLeader("outbox");
        awaitALoss("lead()");

        expect(List.of("LockLeaseLost"), List.of("NobodyLeads"));
    }

    @Test
    void aCrowdThatStaysRaisesAnAlert() throws IOException {
        crowd(21);

        expect(List.of(), List.of("CallersPileUp"));
    }

    private Leadership standFor(String name) {
        return app.locks().named(name).lead(lease -> new CountDownLatch(1).await());
    }

    private void crowd(int waiters) {
        redis.makeBusy("crowded");
        for (int i = 0; i < waiters; i++) {
            var unused = app.locks()
                    .named("crowded")
                    .maxWait(Duration.ofMinutes(1))
                    .acquireAsync()
                    .thenAccept(HeldLease::close);
        }
    }

    private void awaitALoss(String template) {
        String series = "cdilock_outcomes_total{outcome=\"lost\",template=\"" + template + "\"}";
        soon().until(() -> scrape().getOrDefault(series, 0L) == 1);
    }

    private void expect(List<String> passing, List<String> lasting) throws IOException {
        assertThat(promtool.testRules(atTheStart, scrape(), passing, lasting)).contains("SUCCESS");
    }

    private Map<String, Long> scrape() {
        return app.get(RecordingRegistry.class).scrape();
    }
}
