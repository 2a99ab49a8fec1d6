package dev.cdilock.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.StringReader;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.InputSource;

class ReportTest {
    private final Standings standings = new Standings(
            Network.LOOPBACK,
            List.of(
                    hot(1, Subject.CDILOCK, 90_000, 30),
                    hot(1, Subject.RELEASED, 100_000, 1),
                    hot(1, Subject.REDISSON, 2_000, 20),
                    hot(1, Subject.SPRING_SPIN, 6_000, 900),
                    hot(2, Subject.CDILOCK, 40_000, 30),
                    hot(2, Subject.RELEASED, 32_000, 1),
                    hot(2, Subject.REDISSON, 5_000, 20),
                    hot(2, Subject.SPRING_SPIN, 1_000, 900)));

    @Test
    void eachRoundIsComparedWithItsOwnFastestPeerAndTheLowestRatioMustMeetTheTarget() {
        assertThat(new RaceTables(standings).markdown())
                .contains("| 40,000 to 90,000 | 2,000 to 5,000 | 1,000 to 6,000 | - "
                        + "| 8.00x to 15.00x | 10.0x | **missed** |");
    }

    @Test
    void fairnessIsComparedWithTheBestPeerAndNotWithTheRelease() {
        assertThat(new RaceTables(standings).markdown())
                .contains("| hot: least-served thread | 90.0% | 80% of the mean | met |")
                .contains("| hot: worst wait | 30.0 ms | 20.0 ms, the best peer's | **missed** |");
    }

    @Test
    void theReleaseHasAComparisonOfItsOwn() {
        assertThat(new RaceTables(standings).markdown())
                .contains("| hot | 40,000 to 90,000 | 32,000 to 100,000 | 0.90x to 1.25x | met |");
    }

    @Test
    void aRangeWhollyBelowTheReleasesIsSlower() {
        Standings slower = new Standings(
                Network.LOOPBACK, List.of(hot(1, Subject.CDILOCK, 900, 1), hot(1, Subject.RELEASED, 1_000, 1)));
        assertThat(new RaceTables(slower).markdown()).contains("| hot | 900 | 1,000 | 0.90x | **missed** |");
    }

    @Test
    void withNoPeerThereIsNoVerdict() {
        Standings alone = new Standings(Network.LOOPBACK, List.of(hot(1, Subject.CDILOCK, 40_000, 30)));
        assertThat(new RaceTables(alone).markdown())
                .contains("| 40,000 | - | - | - | - | 10.0x | - |")
                .doesNotContain("released");
    }

    @Test
    void theChartIsXmlThatShowsEachRange() throws Exception {
        String text = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(Chart.svg(List.of(standings)))))
                .getDocumentElement()
                .getTextContent();
        assertThat(text)
                .containsSubsequence(
                        "cdi-lock", "40,000 to 90,000", "released", "32,000 to 100,000", "Redisson", "2,000 to 5,000");
    }

    @Test
    void onlySelectsOneRoundOfOneSubjectOnOneWorkload() {
        Plan plan = Plan.parse("--only", "Spring-Spin: hot-work", "--jvm", "-Xint", "--jvm", "-ea");
        assertThat(plan.subjects()).containsExactly(Subject.SPRING_SPIN);
        assertThat(plan.workloads()).containsExactly(Workload.HOT_WORK);
        assertThat(plan.parts()).containsExactly(Part.LOOPBACK);
        assertThat(plan.rounds()).isOne();
        assertThat(plan.jvmOptions()).containsExactly("-Xint", "-ea");
    }

    @ParameterizedTest
    @CsvSource({"--parts,all", "--rounds,0", "--measure,0", "--warm-up,soon", "--only,cdilock", "--round,3"})
    void aWrongOptionIsRefusedByName(String option, String value) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Plan.parse(option, value))
                .withMessageContaining(option);
    }

    private static Heat.Result hot(int round, Subject subject, double rate, double worstWait) {
        return new Heat.Result(
                round, Network.LOOPBACK, Workload.HOT, subject, new Sample(rate, 0.9, worstWait, 1, 1, 1, 1, 0));
    }
}
