package dev.cdilock.internal.monitor;

import static java.util.stream.Collectors.joining;

import dev.cdilock.lab.support.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Prometheus's own checker, on the rule file in the manual. */
final class Promtool {
    private static final Path PAGE = Path.of("../docs/production.md");

    private final Path folder;

    Promtool(Path folder) throws IOException {
        this.folder = folder;
        Matcher rules = Pattern.compile("(?ms)^```yaml\n(groups:.*?)^```").matcher(Files.readString(PAGE));
        if (!rules.find()) {
            throw new AssertionError(PAGE + " has no rule file");
        }
        Files.writeString(folder.resolve("rules.yml"), rules.group(1));
    }

    String checkRules() {
        return Program.outputOf(folder, program(), "check", "rules", "--lint-fatal", "rules.yml");
    }

    /**
     * Plays a scrape a minute: {@code before} until minute 9, and {@code after} from then on. Throws unless these alerts
     * fire, and no others.
     *
     * @param passing those that fire at once, and end by themselves
     * @param lasting those that fire after a minute, and stay
     */
    String testRules(Map<String, Long> before, Map<String, Long> after, List<String> passing, List<String> lasting)
            throws IOException {
        StringBuilder test = new StringBuilder("rule_files: [rules.yml]\ntests:\n- interval: 1m\n  input_series:\n");
        after.forEach((series, value) -> test.append("  - {series: '%s', values: '%s%s+0x70'}\n"
                .formatted(series, (before.containsKey(series) ? before.get(series) + " " : "_ ").repeat(10), value)));
        test.append("  promql_expr_test:\n")
                .append(firing(9, Stream.empty()))
                .append(firing(10, passing.stream()))
                .append(firing(11, Stream.concat(passing.stream(), lasting.stream())))
                .append(firing(80, lasting.stream()));
        Files.writeString(folder.resolve("test.yml"), test);
        return Program.outputOf(folder, program(), "test", "rules", "test.yml");
    }

    private static String firing(int minute, Stream<String> alerts) {
        String samples = alerts.map(alert -> "{labels: '{alertname=\"" + alert + "\"}', value: 1}")
                .collect(joining(", "));
        return "  - {expr: 'count by (alertname) (ALERTS{alertstate=\"firing\"})', eval_time: " + minute
                + "m, exp_samples: [" + samples + "]}\n";
    }

    private static String program() {
        return Stream.concat(
                        Stream.ofNullable(System.getenv("PROMTOOL")).map(Path::of),
                        Pattern.compile(File.pathSeparator)
                                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                                .map(each -> Path.of(each, "promtool")))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Put promtool on the PATH, or set PROMTOOL, as .ci/run does"))
                .toAbsolutePath()
                .toString();
    }
}
