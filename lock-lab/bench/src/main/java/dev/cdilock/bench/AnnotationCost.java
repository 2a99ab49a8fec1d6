package dev.cdilock.bench;

import static dev.cdilock.bench.Table.number;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Runs {@link AnnotationBenchmark} under JMH, whose own log goes to {@code jmh.txt}, and returns Markdown. */
record AnnotationCost(Plan plan, int port, Fork fork) {
    private static final int ITERATIONS = 8;

    String run() throws RunnerException {
        List<String> jvmOptions = new ArrayList<>(fork.jvmOptions());
        jvmOptions.add("-D" + AnnotationBenchmark.PORT_PROPERTY + "=" + port);
        Collection<RunResult> results = new Runner(new OptionsBuilder()
                        .include(AnnotationBenchmark.class.getName())
                        .forks(1)
                        .jvmArgs(jvmOptions.toArray(String[]::new))
                        .warmupIterations(ITERATIONS)
                        .warmupTime(TimeValue.milliseconds(plan.warmUp().toMillis() / 2))
                        .measurementIterations(ITERATIONS)
                        .measurementTime(TimeValue.milliseconds(plan.measure().toMillis() / 4))
                        .shouldFailOnError(true)
                        .output(plan.out().resolve("jmh.txt").toString())
                        .build())
                .run();
        Table table = new Table("Case", "Programmatic", "`@Locked`", "Difference", "At most 1 µs");
        for (boolean reentered : List.of(true, false)) {
            Result<?> byHand = find(results, "programmatic", reentered);
            Result<?> annotated = find(results, "annotated", reentered);
            double difference = annotated.getScore() - byHand.getScore();
            double error = Math.hypot(annotated.getScoreError(), byHand.getScoreError());
            table.row(
                    reentered ? "re-entered, no round trip" : "through Redis",
                    score(byHand),
                    score(annotated),
                    number("%+.3f", difference) + " ± " + number("%.3f", error),
                    reentered && Math.abs(difference - 1) > error ? Table.atMost(difference, 1) : "too noisy to tell");
        }
        return "## The annotation\n\nMicroseconds a call on Weld, with a one-parameter template, and JMH's 99.9% interval."
                + " Only the re-entered case can resolve 1 µs.\n\n" + table;
    }

    private static Result<?> find(Collection<RunResult> results, String method, boolean reentered) {
        return results.stream()
                .filter(run -> run.getParams().getBenchmark().endsWith("." + method))
                .filter(run -> Boolean.parseBoolean(run.getParams().getParam("reentered")) == reentered)
                .findAny()
                .orElseThrow()
                .getPrimaryResult();
    }

    private static String score(Result<?> result) {
        return number("%.3f", result.getScore()) + " ± " + number("%.3f", result.getScoreError());
    }
}
