package dev.cdilock.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.bench.ScriptLog.Phase;
import dev.cdilock.bench.ScriptLog.Run;
import java.io.StringReader;
import java.time.Duration;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class CrowdReportTest {
    private final CrowdResults results = new CrowdResults(
            "Standalone",
            List.of(
                    sample(
                            10,
                            new Run(Phase.VISITING, "acquire", "key", 20),
                            new Run(Phase.RESTING, "renew", "key", 30)),
                    sample(
                            10_000,
                            new Run(Phase.GATHERING, "acquire", "key", 12_000),
                            new Run(Phase.VISITING, "acquire", "key", 70),
                            new Run(Phase.RESTING, "resize", "key", 60))));

    @Test
    void aStepIsComparedBetweenTheLargestCrowdAndTheSmallestWhicheverScriptServesIt() {
        assertThat(new CrowdTables(results).markdown())
                .contains("| shared holders | acquire | 20 | 70 | 3.50x |\n")
                .contains("| shared holders | renewal | 30 | 60 | 2.00x |\n");
    }

    @Test
    void aStepThatRanNoScriptHasNoFigure() {
        assertThat(new CrowdTables(results).markdown()).contains("| shared holders | release | - | - | - |\n");
    }

    @Test
    void oneLongScriptInAnyPhaseIsCounted() {
        assertThat(new CrowdTables(results).markdown()).contains("| 12.00 ms (acquire, gathering) | 1 | 0 |");
    }

    @Test
    void theChartIsXmlThatLeavesOutWhatWasNotMeasured() throws Exception {
        String svg = CrowdChart.svg(List.of(results));
        String text = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)))
                .getDocumentElement()
                .getTextContent();
        assertThat(text).containsSubsequence("shared holders", "Standalone", "acquire", "10,000");
        assertThat(svg).doesNotContain("NaN");
    }

    private static CrowdSample sample(int size, Run... runs) {
        return CrowdSample.of(CrowdKind.SHARED_HOLDERS, size, List.of(runs), Duration.ofSeconds(1), 0);
    }
}
