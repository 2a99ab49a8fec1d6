package dev.cdilock.lab.history.check;

import static dev.cdilock.lab.history.check.Rule.EXCLUSION;
import static dev.cdilock.lab.history.check.Rule.MIN_HOLD;
import static dev.cdilock.lab.history.check.Rule.NO_LOST_UPDATE;
import static dev.cdilock.lab.history.check.Rule.SINGLE_LOAD;
import static dev.cdilock.lab.history.check.Rule.TOKEN_ORDER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.history.check.DataLoss.Kind;
import dev.cdilock.lab.history.journal.Grant;
import dev.cdilock.lab.history.journal.Style;
import dev.cdilock.lab.history.journal.Terms;
import dev.cdilock.lab.history.journal.Wait;
import dev.cdilock.lab.history.journal.Write;
import java.time.Duration;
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
    private static final Promise STRICT = new Promise(true, false, false);
    private static final Promise WITH_A_RELEASED_NODE = new Promise(false, false, true);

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
    void whatTheHoldersTakeIsAddedUp() {
        assertThat(violations(taking(3, 5, 10, 50), taking(2, 5, 11, 50))).isEmpty();
        assertThat(violations(taking(3, 5, 10, 50), taking(3, 5, 11, 50))).containsExactly(EXCLUSION);
        assertThat(violations(taking(4, 5, 10, 50), permit(5, 11, 50), permit(5, 12, 50)))
                .containsExactly(EXCLUSION);
    }

    @Test
    void allThatAHolderTookIsFreeOnceItHasLeft() {
        assertThat(violations(permit(4, 5, 50), taking(3, 4, 10, 20), taking(3, 4, 20, 50)))
                .isEmpty();
    }

    @Test
    void whatIsTakenMustFitTheSmallestLimit() {
        assertThat(violations(taking(3, 9, 10, 50), permit(4, 11, 50))).isEmpty();
        assertThat(violations(taking(3, 9, 10, 50), permit(3, 11, 50))).containsExactly(EXCLUSION);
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
        assertThat(new History(List.of(), Map.of("x", writes), List.of(), List.of(), STRICT).check())
                .extracting(Finding::rule)
                .containsExactly(NO_LOST_UPDATE);
    }

    @Test
    void writesMustComeInTokenOrder() {
        List<Write> writes = List.of(new Write(6, 1), new Write(5, 2));
        assertThat(new History(List.of(), Map.of("x", writes), List.of(), List.of(), STRICT).check())
                .extracting(Finding::rule)
                .containsExactly(TOKEN_ORDER);
    }

    @Test
    void aCallMayOutlastItsDeadlineOnlyByItsJvmsStalls() {
        Duration grace = Duration.ofSeconds(1);
        assertThat(Deadline.check(Map.of("w", new Wait(0, 100 * MS, 3_000 * MS, 2_000 * MS)), grace))
                .isEmpty();
        assertThat(Deadline.check(Map.of("w", new Wait(0, 100 * MS, 3_000 * MS, 0)), grace))
                .extracting(Finding::rule)
                .containsExactly(Rule.DEADLINE);
    }

    @Nested
    class WhenTwoHoldersMeetAcrossALoss {
        private static final Span ALWAYS = new Span(0, Long.MAX_VALUE);
        private static final Node SOUND = new Node("a", ALWAYS, List.of());

        @Test
        void theStrictPromiseExcusesOnlyTwoPrimariesAndReleasedNodes() {
            Node cutOff = new Node("a", ALWAYS, List.of(ALWAYS));
            assertThat(standing(Kind.FAILOVER, STRICT, cutOff)).isEqualTo(Standing.PROMISED);
            assertThat(standing(Kind.TWO_PRIMARIES, STRICT, SOUND)).isEqualTo(Standing.TWO_PRIMARIES);
            assertThat(standing(Kind.EMPTIED, WITH_A_RELEASED_NODE, SOUND)).isEqualTo(Standing.RELEASED_NODE);
        }

        @Test
        void replicaAcksLeaveTwoPrimariesNoExcuse() {
            assertThat(standing(Kind.TWO_PRIMARIES, new Promise(false, true, false), SOUND))
                    .isEqualTo(Standing.PROMISED);
        }

        @Test
        void theDefaultPromiseAlsoExcusesAHolderThatNoSoundNodeKnewOf() {
            Promise defaults = new Promise(false, false, false);
            Node cutOff = new Node("a", ALWAYS, List.of(ALWAYS));
            Node other = new Node("b", new Span(Long.MIN_VALUE, Long.MAX_VALUE), List.of());
            assertThat(standing(Kind.EMPTIED, defaults, SOUND, other)).isEqualTo(Standing.PROMISED);
            assertThat(standing(Kind.REPLACED, defaults, SOUND)).isEqualTo(Standing.PROMISED);
            assertThat(standing(Kind.EMPTIED, defaults, cutOff, other)).isEqualTo(Standing.NO_WITNESS);

            List<Grant> listedInTime = List.of(reader(-900, -890), writer(990, 1_080), writer(1_020, 1_030));
            assertThat(new History(
                                    listedInTime,
                                    Map.of(),
                                    List.of(lossAt1000(Kind.EMPTIED, "x")),
                                    List.of(cutOff, other),
                                    defaults)
                            .check())
                    .map(Finding::standing)
                    .containsOnly(Standing.PROMISED);
        }

        private Standing standing(Kind kind, Promise promise, Node... nodes) {
            List<Grant> grants = List.of(writer(990, 1_080), writer(1_020, 1_030));
            return new History(grants, Map.of(), List.of(lossAt1000(kind, "x")), List.of(nodes), promise)
                    .check()
                    .get(0)
                    .standing();
        }
    }

    /** A released node takes part, so that whatever the loss explains is excused. */
    @Nested
    class WhenThePrimaryDiesAt1000 {
        private final DataLoss loss = lossAt1000(Kind.EMPTIED, "x");

        @Test
        void aForgottenHolderAndItsSuccessorAreCountedApart() {
            assertThat(check(loss, writer(990, 1_080), writer(1_020, 1_030)))
                    .allMatch(HistoryTest::isExcused)
                    .extracting(Finding::rule)
                    .containsExactly(EXCLUSION, TOKEN_ORDER);
        }

        @Test
        void soIsAForgottenLeaseThatIsHandedOffAfterTheDeath() {
            Grant handedOff = withToken(writer(1_010, 1_015), token(999) + 1);
            assertThat(check(loss, writer(1_005, 1_006), handedOff))
                    .singleElement()
                    .matches(finding -> isExcused(finding) && finding.rule() == TOKEN_ORDER);
        }

        @Test
        void soAreAForgottenMinHoldAndASecondLoad() {
            assertThat(check(loss, job(990), writer(1_010, 1_011)))
                    .singleElement()
                    .matches(HistoryTest::isExcused);
            assertThat(check(loss, loader(999, 7), loader(1_010, 7)))
                    .singleElement()
                    .matches(HistoryTest::isExcused);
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
            DataLoss elsewhere = lossAt1000(Kind.EMPTIED, "y");
            assertViolation(elsewhere, writer(990, 1_080), writer(1_020, 1_030));
        }

        @Test
        void theSuccessorMustStillCountItsOwnPermits() {
            Grant forgotten = permit(2, 980, 1_090);
            assertThat(check(loss, forgotten, permit(2, 1_010, 1_050), permit(2, 1_011, 1_050)))
                    .singleElement()
                    .matches(HistoryTest::isExcused);
            assertViolation(loss, forgotten, permit(2, 1_010, 1_050), permit(2, 1_011, 1_050), permit(2, 1_012, 1_050));
        }

        @Test
        void theSuccessorMustAddUpWhatItsOwnHoldersTake() {
            Grant forgotten = taking(2, 3, 990, 1_090);
            assertThat(check(loss, forgotten, taking(2, 3, 1_060, 1_080)))
                    .singleElement()
                    .matches(HistoryTest::isExcused);
            assertViolation(loss, forgotten, taking(2, 3, 1_060, 1_080), taking(2, 3, 1_061, 1_080));
        }

        @Test
        void aReaderMayJoinAForgottenGrantOnlyWhileItsNodeSharesIt() {
            assertThat(check(loss, reader(999, 1_045), reader(1_040, 1_080), writer(1_060, 1_070)))
                    .singleElement()
                    .matches(HistoryTest::isExcused);
            assertViolation(loss, reader(999, 1_058), reader(1_055, 1_080), writer(1_060, 1_070));
            assertViolation(loss, reader(999, 1_045), onAnotherNode(reader(1_040, 1_080)), writer(1_060, 1_070));
        }

        @Test
        void aForgottenPermitMayPassOnOnlyWhileItsNodePassesPermits() {
            assertThat(check(loss, permit(2, 999, 1_010), permit(2, 1_015, 1_080), writer(1_060, 1_070)))
                    .singleElement()
                    .matches(HistoryTest::isExcused);
            assertViolation(loss, permit(2, 999, 1_010), permit(2, 1_025, 1_080), writer(1_060, 1_070));
        }

        @Test
        void tokensThatStartAgainFromOneHaveNoExcuse() {
            assertThat(check(loss, writer(990, 995), withToken(writer(1_010, 1_020), 1)))
                    .singleElement()
                    .matches(finding -> finding.isViolation() && finding.rule() == TOKEN_ORDER);
        }

        @Test
        void aTokenMayRepeatOnlyWhileAReplacedPrimaryStillServes() {
            DataLoss byHand = new DataLoss(
                    Kind.REPLACED, Set.of("x"), new Moment(1_000 * MS, 1_000_000), new Moment(1_050 * MS, 1_050_000));
            Grant meanwhile = writer(1_010, 1_020);
            Grant later = writer(1_060, 1_070);

            assertThat(check(byHand, meanwhile, onAnotherNode(meanwhile)))
                    .anyMatch(finding -> finding.rule() == TOKEN_ORDER)
                    .allMatch(HistoryTest::isExcused);
            assertThat(check(byHand, later, onAnotherNode(later)))
                    .anyMatch(finding -> finding.rule() == TOKEN_ORDER && finding.isViolation());
            assertThat(new History(
                                    List.of(meanwhile, onAnotherNode(meanwhile)),
                                    Map.of(),
                                    List.of(byHand),
                                    List.of(),
                                    STRICT)
                            .check())
                    .anyMatch(finding -> finding.rule() == TOKEN_ORDER && finding.isViolation());
        }

        private void assertViolation(DataLoss loss, Grant... grants) {
            assertThat(check(loss, grants)).anyMatch(finding -> finding.rule() == EXCLUSION && finding.isViolation());
        }

        private List<Finding> check(DataLoss loss, Grant... grants) {
            return new History(List.of(grants), Map.of(), List.of(loss), List.of(), WITH_A_RELEASED_NODE).check();
        }
    }

    private static List<Rule> violations(Grant... grants) {
        return new History(List.of(grants), Map.of(), List.of(), List.of(), STRICT)
                .check().stream()
                        .filter(finding -> finding.isViolation())
                        .map(Finding::rule)
                        .toList();
    }

    private static boolean isExcused(Finding finding) {
        return !finding.isViolation();
    }

    private static DataLoss lossAt1000(Kind kind, String name) {
        Moment moment = new Moment(1_000 * MS, 1_000_000);
        return new DataLoss(kind, Set.of(name), moment, moment);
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

    private static Grant taking(int take, int permits, long from, long until) {
        return grant(new Terms(Style.SEVERAL_PERMITS, permits, take, LEASE, 0), from, until, 0);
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

    private static Grant onAnotherNode(Grant grant) {
        return withToken(grant, grant.token());
    }

    private static long token(long mintedAt) {
        return (mintedAt * 1_000) << 10;
    }
}
