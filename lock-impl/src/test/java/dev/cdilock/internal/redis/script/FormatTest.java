package dev.cdilock.internal.redis.script;

import static dev.cdilock.internal.redis.script.ClockedScripts.COUNTER;
import static dev.cdilock.internal.redis.script.ClockedScripts.KEY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.testkit.RedisServer;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Format 1, to the letter. Every later release must read these values and write what this one can read. */
class FormatTest {
    private static final RedisServer SERVER = RedisServer.start();
    private static final String EVERY_KIND = """
            1
            h A.1 3 0 10000 1799999999000000 1799999999000000 0 0 host method
            o B.1 3 0 1200 1799999999500000 1799999999500000 0 0 host method
            r A.2 3 60000 0 1799999990000000 1799999990000000 0 0 host method
            t A.3 1800000020000000
            n C 1800000001000000
            w C.1 4 3 1799999995000000 0 2 host method""";

    private final ClockedScripts scripts = new ClockedScripts(SERVER);

    @AfterEach
    void disconnect() {
        scripts.close();
    }

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    @Test
    void aGrantAndAPlaceAreWrittenAsDocumented() {
        assertThat(scripts.acquire("A.1", 1, 1, 10_000, 0)).isEqualTo(1_800_000_000_000_000L);
        assertThat(scripts.acquire("B.1", 1, 0, 10_000, 0)).isEqualTo(List.of(10_000L, "0 0 host method", 1L, ""));

        assertThat(scripts.redis.get(COUNTER)).isEqualTo("1800000000000000");
        assertThat(scripts.redis.get(KEY)).isEqualTo("""
                1
                h A.1 1 0 10000 1800000000000000 1800000000000000 0 0 host method
                w B.1 1 0 1800000002000000 0 0 host method""");
    }

    @Test
    void aStoredValueWithEveryKindOfLineOpensWhole() {
        scripts.redis.set(KEY, EVERY_KIND);

        assertThat(scripts.renew("A.1", 9_000)).isTrue();
        assertThat(scripts.redis.get(KEY).lines())
                .containsExactlyInAnyOrderElementsOf(EVERY_KIND.lines().toList());
        assertThat(scripts.renew("A.2", 1_000)).isFalse();
        assertThat(scripts.release("B.1", false, false)).isTrue();
        assertThat(scripts.messages()).containsExactly("cdilock:node:C offer C.1 4 1800000000000000 " + KEY);
    }

    @Test
    void aFreshFirstRequestWhoseIdNamesALeaseIsOfferedThatLease() {
        scripts.acquire("A.1", 1, 1, 10_000, 0);
        scripts.acquire("B.1/5000", 1, 1, 5_000, 0);
        scripts.acquire("C.1/5000", 1, 1, 5_000, 0);
        scripts.advance(99);
        scripts.release("A.1", false, false);

        assertThat(scripts.redis.get(KEY)).startsWith("1\no B.1/5000 1 0 5000 ");
        assertThat(scripts.messages()).containsExactly("cdilock:node:B grant B.1/5000 1 1800000000099000 " + KEY);

        scripts.advance(1);
        scripts.release("B.1/5000", false, false);
        assertThat(scripts.redis.get(KEY)).startsWith("1\no C.1/5000 1 0 1200 ");
        assertThat(scripts.messages()).containsExactly("cdilock:node:C offer C.1/5000 1 1800000000100000 " + KEY);
    }

    @Test
    void aRenewalDoesNotCountForAnotherGrantOfTheSameId() {
        long token = (Long) scripts.acquire("A.1", 1, 1, 10_000, 0);

        assertThat(scripts.renew("A.1", token - 1, 10_000)).isFalse();
        assertThat(scripts.renew("A.1", token, 10_000)).isTrue();
    }

    @Test
    void aReleaseFreesTheLockAtOnceAfterTheClockHasGoneBack() {
        scripts.acquire("A.1", 1, 1, 10_000, 0);
        scripts.acquire("B.1", 2, 1, 10_000, 0);
        scripts.advance(-20_000);

        assertThat(scripts.release("A.1", false, false)).isTrue();
        assertThat(scripts.acquire("B.1", 3, 1, 10_000, 0)).isEqualTo(1_800_000_000_000_001L);
    }

    @Test
    void aDeadHolderKeepsOthersOutForOneLeaseAfterTheClockHasGoneBack() {
        scripts.acquire("A.1", 1, 1, 1_000, 0);
        scripts.advance(-20_000);

        assertThat(scripts.acquire("B.1", 2, 1, 10_000, 0)).isInstanceOf(List.class);
        scripts.advance(1_000);
        assertThat(scripts.acquire("B.1", 3, 1, 10_000, 0)).isInstanceOf(Long.class);
    }

    @Test
    void tokensKeepRisingWhenTheCounterIsAheadOfTheClock() {
        scripts.redis.set(COUNTER, "1900000000000000");

        assertThat(scripts.acquire("A.1", 1, 1, 10_000, 0)).isEqualTo(1_900_000_000_000_001L);
        scripts.release("A.1", false, false);
        assertThat(scripts.acquire("A.2", 1, 1, 10_000, 0)).isEqualTo(1_900_000_000_000_002L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2\nh A.1 1 0 10000 1 1 0 0 host method", "1\nnonsense", "1\nw nonsense", "1", "", "taken"})
    void aValueThatIsNotFormatOneIsRefusedAndLeftAlone(String value) {
        scripts.redis.set(KEY, value);

        assertThatThrownBy(() -> scripts.acquire("A.1", 1, 1, 10_000, 0)).hasMessageContaining("CDILOCK");
        assertThat(scripts.renew("A.1", 10_000)).isFalse();
        assertThat(scripts.release("A.1", true, true)).isFalse();
        assertThat(scripts.redis.get(KEY)).isEqualTo(value);
    }

    @Test
    void aForeignCounterGrantsNothingAndIsLeftAlone() {
        scripts.redis.set(COUNTER, "taken");

        assertThatThrownBy(() -> scripts.acquire("A.1", 1, 1, 10_000, 0)).hasMessageContaining("CDILOCK");
        assertThat(scripts.redis.mget(KEY, COUNTER)).containsExactly(null, "taken");
    }
}
