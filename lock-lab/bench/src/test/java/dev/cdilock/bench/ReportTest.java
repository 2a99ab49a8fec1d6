package dev.cdilock.bench;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cdilock.bench.OnceCalls.Case;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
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
    void eachRoundIsComparedWithItsOwnFastestPeer() {
        assertThat(new RaceTables(standings).markdown())
                .contains("| 40,000 to 90,000 | 2,000 to 5,000 | 1,000 to 6,000 | - " + "| 8.00x to 15.00x |\n");
    }

    @Test
    void theLeastServedThreadIsGivenFromTheWorstRoundToTheBest() {
        Standings uneven = new Standings(
                Network.LOOPBACK,
                List.of(
                        result(1, Workload.FAIR, Subject.CDILOCK, 1, 0.7),
                        result(2, Workload.FAIR, Subject.CDILOCK, 1, 0.9),
                        result(3, Workload.FAIR, Subject.CDILOCK, 1, 0.9)));
        assertThat(new RaceTables(uneven).markdown()).contains("| fair | cdi-lock | 70.0% to 90.0% |\n");
    }

    @Test
    void backgroundReleaseStandsBesideTheDefaultAndIsNoPeer() {
        Standings relay = new Standings(
                Network.LOOPBACK,
                List.of(
                        result(1, Workload.RELAY, Subject.CDILOCK, 150, 1),
                        result(1, Workload.RELAY, Subject.BACKGROUND, 210, 1),
                        result(1, Workload.RELAY, Subject.RELEASED, 160, 1),
                        result(1, Workload.RELAY, Subject.REDISSON, 100, 1)));
        assertThat(new RaceTables(relay).markdown())
                .contains("| 150 | 100 | - | - | 1.50x |\n")
                .contains("| relay | 150 | 1.50x | 210 | 2.10x |\n");
    }

    @ParameterizedTest
    @EnumSource(
            names = {"ONE_ROW", "MANY_ROWS"},
            mode = EnumSource.Mode.EXCLUDE)
    void theShortLineupComparesEveryWorkloadWithAPeerAndTheRelease(Workload workload) {
        assertThat(List.of(Subject.CDILOCK, Subject.RELEASED, Subject.REDISSON))
                .allMatch(subject -> Lineup.SHORT.includes(subject, workload, Network.LOOPBACK));
    }

    @Test
    void theCostOfOnceIsComparedWithThePlainCallOfItsOwnRoundAndStore() {
        assertThat(OnceCost.markdown(
                        List.of(onceRound(100, 200, 150, 400, 600, 200), onceRound(50, 150, 50, 800, 1000, 200))))
                .contains("| Redis | 50 to 100 | 150 to 200 | 2.00x to 3.00x | 50 to 150 | 1.00x to 1.50x |")
                .contains("| PostgreSQL | 400 to 800 | 600 to 1,000 | 1.25x to 1.50x | 200 | 0.25x to 0.50x |");
    }

    @Test
    void eachWorkloadIsHeldAgainstItsOwnLimitAndSeveralNamesAgainstOne() {
        Standings limited = new Standings(
                Network.LOOPBACK,
                List.of(
                        result(1, Workload.SOLO, Subject.CDILOCK, 90, 1),
                        result(1, Workload.SOLO, Subject.LIMIT, 100, 1),
                        result(1, Workload.BASKET, Subject.CDILOCK, 60, 1),
                        result(1, Workload.ONE_ROW, Subject.CDILOCK, 30, 1),
                        result(1, Workload.ONE_ROW, Subject.REDISSON, 20, 1),
                        result(1, Workload.ONE_ROW, Subject.LIMIT, 40, 1)));

        assertThat(new RaceTables(limited).markdown())
                .contains("| solo | a bare lock | 100 | 0.90x |\n")
                .contains("| basket | cdi-lock | 1.50x |\n")
                .contains("| 30 | 20 | - | - | 1.50x |\n")
                .contains("| one row | SELECT FOR UPDATE | 40 | 0.75x |\n")
                .contains("| limit: SELECT FOR UPDATE | 2.00 | 9.00 |\n");
    }

    @Test
    void theReleaseHasAComparisonOfItsOwn() {
        assertThat(new RaceTables(standings).markdown())
                .contains("| hot | 40,000 to 90,000 | 32,000 to 100,000 | 0.90x to 1.25x | no |");
    }

    @Test
    void aRangeWhollyBelowTheReleasesIsSlower() {
        Standings slower = new Standings(
                Network.LOOPBACK, List.of(hot(1, Subject.CDILOCK, 900, 1), hot(1, Subject.RELEASED, 1_000, 1)));
        assertThat(new RaceTables(slower).markdown()).contains("| hot | 900 | 1,000 | 0.90x | **yes** |");
    }

    @Test
    void withNoPeerThereIsNoRatio() {
        Standings alone = new Standings(Network.LOOPBACK, List.of(hot(1, Subject.CDILOCK, 40_000, 30)));
        assertThat(new RaceTables(alone).markdown())
                .contains("| 40,000 | - | - | - | - |\n")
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
    @CsvSource({
        "--parts,all",
        "--rounds,0",
        "--measure,0",
        "--warm-up,soon",
        "--only,cdilock",
        "--round,3",
        "--sizes,5",
        "--lineup,long",
        "--crowds,all"
    })
    void aWrongOptionIsRefusedByName(String option, String value) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Plan.parse(option, value))
                .withMessageContaining(option);
    }

    private static Map<Case, Double> onceRound(double... micros) {
        return Stream.of(Case.values())
                .collect(toMap(
                        which -> which, which -> micros[List.of(Case.values()).indexOf(which)]));
    }

    private static Heat.Result result(int round, Workload workload, Subject subject, double rate, double leastServed) {
        return new Heat.Result(
                round,
                Network.LOOPBACK,
                workload,
                subject,
                new Sample(rate, leastServed, 1, 1, 1, 1, 1, 0, new Bystander.Latency(2, 9)));
    }

    private static Heat.Result hot(int round, Subject subject, double rate, double worstWait) {
        return new Heat.Result(
                round,
                Network.LOOPBACK,
                Workload.HOT,
                subject,
                new Sample(rate, 0.9, worstWait, 1, 1, 1, 1, 0, new Bystander.Latency(2, 9)));
    }
}
