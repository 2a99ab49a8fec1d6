package dev.cdilock.lab.release.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangelogTest {
    private static final String BROKEN = "dev.cdilock.Locked.fair()";
    private static final String WITH_A_STEP = "| `Locked.fair()` is gone | Delete it |";

    @Test
    void aNewRowThatNamesTheMemberAndSaysWhatToDoIsAStep() {
        assertThat(Changelog.since("", WITH_A_STEP).givesTheStepFor(BROKEN)).isTrue();
    }

    @Test
    void aRowThatTheReleaseHadAlreadyExcusesNoNewBreak() {
        assertThat(Changelog.since(WITH_A_STEP, "## Next\n" + WITH_A_STEP).givesTheStepFor(BROKEN))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "`Locked.fair()` is gone.",
                "| `Locked.fair()` is gone | |",
                "| `Locked.fair()` is gone | None. |",
                "| `Locked.fair()` is gone | - |",
                "| `Locked` has changed | Compile again |",
                "| `Unlocked.fair()` is gone | Delete it |",
                "| Waiters may be overtaken | Use `Locked.fair()` |"
            })
    void aMentionIsNoStep(String line) {
        assertThat(Changelog.since("", line).givesTheStepFor(BROKEN)).isFalse();
    }
}
