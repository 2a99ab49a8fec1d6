package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Waits.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.TestNode;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which names are allowed, and that they stay apart. */
final class NamesContractTest extends Contract {
    @Test
    void awkwardNamesWorkAndStayDistinct() {
        List<String> names = List.of(
                "a",
                "A",
                " a",
                "a ",
                "a b",
                "a\nb",
                "a\r\nb",
                "a\0b",
                "{a}",
                "{}",
                "}{",
                "{a}{b}",
                "a:lock:a",
                "*",
                "?",
                "[a]",
                "\\",
                "\"'",
                "%s",
                "宫保鸡丁",
                "🍜",
                "🍝",
                "\u00e9",
                "e\u0301",
                "x".repeat(1_024),
                "鸡".repeat(341));
        TestNode here = node();
        TestNode there = node();

        List<HeldLease> leases = names.stream()
                .map(name -> result(
                        here.named(name).maxWait(Duration.ZERO).acquireAsync().toCompletableFuture()))
                .toList();
        List<Caller> waiters =
                names.stream().map(name -> asking(there.named(name))).toList();
        names.forEach(name -> here.awaitQueued(name, 1));

        assertThat(lockKeys()).hasSameElementsAs(names.stream().map(scene::key).toList());
        assertThat(there.allLocks()).extracting(LockInfo::name).hasSameElementsAs(names);
        assertThat(waiters).noneMatch(Caller::hasEntered);
        leases.forEach(HeldLease::close);
        waiters.forEach(Caller::release);
    }

    @Test
    void namesPastTheLimitsAreRefusedBeforeRedisIsAsked() {
        TestNode here = node();

        for (String name : List.of("", "x".repeat(1_025), "鸡".repeat(342), "\ud83c", "a\udf5cb")) {
            assertThatIllegalArgumentException().isThrownBy(() -> here.named(DISH, name));
        }
        assertThatIllegalArgumentException().isThrownBy(here::named);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> here.named(numbered(1_001)))
                .withMessageContaining("1,000");

        assertThat(tracesOfLocks()).isEmpty();
    }

    @Test
    void aThousandNamesAreTakenTogether() {
        try (HeldLease lease = node().named(numbered(1_000)).acquire()) {
            assertThat(lockKeys()).hasSize(1_000);
            assertThat(lease.isValid()).isTrue();
        }
    }

    private static String[] numbered(int count) {
        return IntStream.range(0, count).mapToObj(number -> DISH + number).toArray(String[]::new);
    }
}
