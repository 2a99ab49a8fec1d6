package dev.cdilock.bench;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs {@link FenceBenchmark} under JMH, whose own log goes to {@code jmh-fence.txt}, and returns Markdown. */
record FenceCost(Plan plan, int port, Fork fork) {
    private static final int ITERATIONS = 8;

    String run() throws RunnerException {
        List<String> jvmOptions = new ArrayList<>(fork.jvmOptions());
        jvmOptions.add("-D" + AnnotationBenchmark.PORT_PROPERTY + "=" + port);
        Collection<RunResult> results = new Runner(new OptionsBuilder()
                        .include(FenceBenchmark.class.getName())
                        .forks(1)
                        .jvmArgs(jvmOptions.toArray(String[]::new))
                        .warmupIterations(ITERATIONS)
                        .warmupTime(TimeValue.milliseconds(plan.warmUp().toMillis() / 2))
                        .measurementIterations(ITERATIONS)
                        .measurementTime(TimeValue.milliseconds(plan.measure().toMillis() / 4))
                        .shouldFailOnError(true)
                        .output(plan.out().resolve("jmh-fence.txt").toString())
                        .build())
                .run();
        double unfenced = find(results, FenceBenchmark.Fencing.NONE).getScore();
        Table table = new Table("Case", "A transaction", "The fence adds");
        for (FenceBenchmark.Fencing fencing : FenceBenchmark.Fencing.values()) {
            Result<?> result = find(results, fencing);
            table.row(
                    switch (fencing) {
                        case NONE -> "not fenced";
                        case KNOWN_NAME -> "fenced, on a name that has a row";
                        case NEW_NAME -> "fenced, on a new name";
                    },
                    Table.whole(result.getScore()) + " ± " + Table.whole(result.getScoreError()),
                    fencing == FenceBenchmark.Fencing.NONE ? "-" : Table.whole(result.getScore() - unfenced));
        }
        String url = System.getenv(FenceBenchmark.URL_VARIABLE);
        String database =
                url == null ? "an in-memory H2 server" : "`" + url.replaceFirst("(?s)(jdbc:\\w+).*", "$1") + "`";
        return "## The fence\n\nMicroseconds for one thread to lock, update one row, commit and release, on " + database
                + ", and JMH's 99.9% interval.\n\n" + table;
    }

    private static Result<?> find(Collection<RunResult> results, FenceBenchmark.Fencing fencing) {
        return results.stream()
                .filter(run -> run.getParams().getParam("fencing").equals(fencing.name()))
                .findAny()
                .orElseThrow()
                .getPrimaryResult();
    }
}
