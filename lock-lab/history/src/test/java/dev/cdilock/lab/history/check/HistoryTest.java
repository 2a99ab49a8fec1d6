package dev.cdilock.lab.history.check;

import static dev.cdilock.lab.history.check.Rule.EXCLUSION;
import static dev.cdilock.lab.history.check.Rule.MIN_HOLD;
import static dev.cdilock.lab.history.check.Rule.NO_LOST_UPDATE;
import static dev.cdilock.lab.history.check.Rule.SINGLE_LOAD;
import static dev.cdilock.lab.history.check.Rule.TOKEN_ORDER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.history.journal.Grant;
import dev.cdilock.lab.history.journal.Style;
import dev.cdilock.lab.history.journal.Terms;
import dev.cdilock.lab.history.journal.Write;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Made-up histories. Times are in milliseconds, the wall clock agrees with them, and every lease is 100 ms. */
class HistoryTest {
    private static final long MS = 1_000_000;
    private static final long LEASE = 100 * MS;
    private static final Terms EXCLUSIVE = new Terms(Style.PLAIN, 1, LEASE, 0);

    @Test
    void writersOneAfterAnotherAreFine() {
        assertThat(violations(writer(10, 20), writer(20, 30), writer(40, 50))).isEmpty();
    }

    @Test
    void writersAtOnceAreAViolationInAnyOrderOfRecords() {
        assertThat(violations(writer(15, 30), writer(10, 20))).contains(EXCLUSION);
    }

    @Test
    void aLongHolderClashesWithEachLaterArrival() {
        assertThat(violations(reader(10, 90), writer(20, 30), writer(40, 50))).containsExactly(EXCLUSION, EXCLUSION);
    }

    @Test
    void differentNamesDoNotClash() {
        Grant other = new Grant("b", "other", EXCLUSIVE, token(10), 10 * MS, 10 * MS, 20 * MS, 0);
        assertThat(violations(writer(10, 20), other)).isEmpty();
    }

    @Test
    void readersFitWithReadersOnly() {
        assertThat(violations(reader(10, 50), reader(11, 50), reader(12, 50))).isEmpty();
        assertThat(violations(writer(10, 50), reader(20, 30))).containsExactly(EXCLUSION);
        assertThat(violations(permit(3, 10, 50), reader(20, 30))).containsExactly(EXCLUSION);
    }

    @Test
    void theSmallestNumberOfPermitsRules() {
        assertThat(violations(permit(3, 10, 50), permit(3, 11, 50), permit(3, 12, 50)))
                .isEmpty();
        assertThat(violations(permit(2, 10, 50), permit(3, 11, 50), permit(3, 12, 50)))
                .containsExactly(EXCLUSION);
        assertThat(violations(permit(2, 10, 50), permit(2, 11, 20), permit(2, 21, 50)))
                .isEmpty();
    }

    @Test
    void aHolderThatWokeUpToALostLeaseClashesWithNobody() {
        Grant paused = new Grant("a", "x", EXCLUSIVE, token(10), 9 * MS, 250 * MS, Grant.NEVER, 0);
        assertThat(violations(paused, writer(200, 300))).isEmpty();
    }

    @Test
    void aLaterGrantNeedsAHigherToken() {
        assertThat(violations(writer(10, 20), withToken(writer(30, 40), token(5))))
                .containsExactly(TOKEN_ORDER);
    }

    @Test
    void aTokenIsJudgedEvenIfItsLeaseWasNeverSeenValid() {
        Grant late = new Grant("a", "x", EXCLUSIVE, token(5), 30 * MS, 31 * MS, Grant.NEVER, 0);
        assertThat(violations(writer(10, 20), late)).containsExactly(TOKEN_ORDER);
    }

    @Test
    void aTokenIsNeverGivenTwice() {
        Grant paused = new Grant("a", "x", EXCLUSIVE, token(10), 9 * MS, 250 * MS, Grant.NEVER, 0);
        assertThat(violations(writer(10, 20), paused)).containsExactly(TOKEN_ORDER);
    }

    @Test
    void nobodyEntersDuringAMinHold() {
        assertThat(violations(job(10), writer(50, 60))).containsExactly(MIN_HOLD);
        assertThat(violations(job(10), writer(60, 70))).isEmpty();
    }

    @Test
    void aValueIsLoadedOnce() {
        assertThat(violations(loader(10, 7), loader(20, 8))).isEmpty();
        assertThat(violations(loader(10, 7), loader(20, 7))).containsExactly(SINGLE_LOAD);
    }

    @Test
    void aWriteThatDoesNotBuildOnTheLastIsALostUpdate() {
        List<Write> writes = List.of(new Write(5, 1), new Write(6, 2), new Write(6, 2), new Write(7, 3));
        assertThat(new History(List.of(), Map.of("x", writes), List.of()).check())
                .extracting(Finding::rule)
                .containsExactly(NO_LOST_UPDATE);
    }

    @Nested
    class WhenThePrimaryDiesAt1000 {
        private final DataLoss loss = new DataLoss(Set.of("x"), 1_000 * MS, 1_000_000);

        @Test
        void aForgottenHolderAndItsSuccessorAreCountedApart() {
            assertThat(check(loss, writer(990, 1_080), writer(1_020, 1_030)))
                    .allMatch(Finding::inLossWindow)
                    .extracting(Finding::rule)
                    .containsExactly(EXCLUSION, TOKEN_ORDER);
        }

        @Test
        void soIsAForgottenLeaseThatIsHandedOffAfterTheDeath() {
            Grant handedOff = withToken(writer(1_010, 1_015), token(999) + 1);
            assertThat(check(loss, writer(1_005, 1_006), handedOff))
                    .singleElement()
                    .matches(finding -> finding.inLossWindow() && finding.rule() == TOKEN_ORDER);
        }

        @Test
        void soAreAForgottenMinHoldAndASecondLoad() {
            assertThat(check(loss, job(990), writer(1_010, 1_011)))
                    .singleElement()
                    .matches(Finding::inLossWindow);
            assertThat(check(loss, loader(999, 7), loader(1_010, 7)))
                    .singleElement()
                    .matches(Finding::inLossWindow);
        }

        @Test
        void twoHoldersFromTheDeadPrimaryHaveNoExcuse() {
            assertViolation(loss, writer(980, 1_050), writer(990, 1_050));
            assertViolation(loss, reader(980, 1_050), withToken(writer(1_010, 1_050), token(995)));
        }

        @Test
        void twoHoldersFromItsSuccessorHaveNoExcuse() {
            assertViolation(loss, writer(1_010, 1_050), writer(1_020, 1_030));
            assertViolation(loss, reader(1_010, 1_050), writer(1_020, 1_030));
        }

        @Test
        void aHolderThatOutlastsItsLeaseWasRenewedByTheSuccessorAndHasNoExcuse() {
            assertViolation(loss, writer(990, 1_101), writer(1_020, 1_030));
        }

        @Test
        void aNameOnAnotherPrimaryHasNoExcuse() {
            DataLoss elsewhere = new DataLoss(Set.of("y"), loss.at(), loss.atMicros());
            assertViolation(elsewhere, writer(990, 1_080), writer(1_020, 1_030));
        }

        @Test
        void theSuccessorMustStillCountItsOwnPermits() {
            Grant forgotten = permit(2, 990, 1_090);
            assertThat(check(loss, forgotten, permit(2, 1_010, 1_050), permit(2, 1_011, 1_050)))
                    .singleElement()
                    .matches(Finding::inLossWindow);
            assertViolation(loss, forgotten, permit(2, 1_010, 1_050), permit(2, 1_011, 1_050), permit(2, 1_012, 1_050));
        }

        @Test
        void tokensThatStartAgainFromOneHaveNoExcuse() {
            assertThat(check(loss, writer(990, 995), withToken(writer(1_010, 1_020), 1)))
                    .singleElement()
                    .matches(finding -> !finding.inLossWindow() && finding.rule() == TOKEN_ORDER);
        }

        private void assertViolation(DataLoss loss, Grant... grants) {
            assertThat(check(loss, grants)).anyMatch(finding -> finding.rule() == EXCLUSION && !finding.inLossWindow());
        }

        private List<Finding> check(DataLoss loss, Grant... grants) {
            return new History(List.of(grants), Map.of(), List.of(loss)).check();
        }
    }

    private static List<Rule> violations(Grant... grants) {
        return new History(List.of(grants), Map.of(), List.of())
                .check().stream()
                        .filter(finding -> !finding.inLossWindow())
                        .map(Finding::rule)
                        .toList();
    }

    private static Grant writer(long from, long until) {
        return grant(EXCLUSIVE, from, until, 0);
    }

    private static Grant reader(long from, long until) {
        return grant(new Terms(Style.SHARED, Terms.SHARED, LEASE, 0), from, until, 0);
    }

    private static Grant permit(int permits, long from, long until) {
        return grant(new Terms(Style.PERMITS, permits, LEASE, 0), from, until, 0);
    }

    /** Done after 1 ms, with a {@code minHold} of 50. */
    private static Grant job(long from) {
        return grant(new Terms(Style.MIN_HOLD, 1, LEASE, 50 * MS), from, from + 1, 0);
    }

    private static Grant loader(long from, long generation) {
        return grant(EXCLUSIVE, from, from + 1, generation);
    }

    private static Grant grant(Terms terms, long from, long until, long filled) {
        return new Grant(
                "a", "x", terms, terms.exclusive() ? token(from) : 0, from * MS, from * MS, until * MS, filled);
    }

    private static Grant withToken(Grant grant, long token) {
        return new Grant("b", "x", grant.terms(), token, grant.requestedAt(), grant.from(), grant.until(), 0);
    }

    private static long token(long mintedAt) {
        return (mintedAt * 1_000) << 10;
    }
}
