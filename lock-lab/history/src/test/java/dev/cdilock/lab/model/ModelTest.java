package dev.cdilock.lab.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks {@code lock.pml} with spin and gcc, from the path. See {@code docs/contributing/verification.md}. */
@Tag("long")
@Timeout(300)
class ModelTest {
    @ParameterizedTest(name = "STRICT={0}")
    @ValueSource(ints = {0, 1})
    void noStateHasTwoHolders(int strict, @TempDir Path folder) throws Exception {
        Search search = Search.ofAll(folder, "STRICT=" + strict);

        assertThat(search.foundNoError()).as(search.output()).isTrue();
        assertThat(search.wasExhaustive()).as(search.output()).isTrue();
        System.out.println("The model with STRICT=" + strict + " has " + search.states() + " states");
    }

    @ParameterizedTest(name = "STRICT={0} without {1}")
    @CsvSource({
        "0, WAITING_OUT_THE_WINDOW",
        "0, LATER_GRANT_CHECK",
        "0, ECHO_CHECK",
        "0, OLD_ANSWER_CHECK",
        "0, ROSTER",
        "0, RECORD_CHECK",
        "0, EARLY_PUSH_CHECK",
        "0, LEASE_LIMIT",
        "1, WAITING_OUT_THE_WINDOW",
        "1, RECORD_CHECK",
        "1, LEASE_LIMIT"
    })
    void twoHoldAtOnceWithoutAGuard(int strict, String guard, @TempDir Path folder) throws Exception {
        Search search = Search.forAnError(folder, "STRICT=" + strict, "WITHOUT=" + guard);

        assertThat(search.violation()).as(search.output()).contains("holders<=1");
    }

    @ParameterizedTest(name = "STRICT={0} reaches {1}")
    @CsvSource({
        "0, PUSHED_GRANT",
        "0, RECLAIM",
        "0, RECLAIM_OVER_STALE_ENTRY",
        "0, LATE_ANSWER",
        "0, EARLY_END_OF_WINDOW",
        "0, THIRD_HOLDER_AFTER_ALL_FAULTS",
        "1, CLAIMED_OFFER",
        "1, RECLAIM",
        "1, THIRD_HOLDER_AFTER_ALL_FAULTS"
    })
    void theModelIsNotVacuous(int strict, String event, @TempDir Path folder) throws Exception {
        Search search = Search.forAnError(folder, "STRICT=" + strict, "FIND=" + event);

        assertThat(search.violation()).as(search.output()).contains("found");
    }

    @Test
    void aSearchThatIsCutShortDoesNotCount(@TempDir Path folder) throws Exception {
        Search search = Search.toDepth(folder, 10, "STRICT=1");

        assertThat(search.foundNoError()).as(search.output()).isTrue();
        assertThat(search.wasExhaustive()).as(search.output()).isFalse();
    }
}
