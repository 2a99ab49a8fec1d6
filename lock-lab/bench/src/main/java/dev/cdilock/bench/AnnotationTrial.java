package dev.cdilock.bench;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * Runs {@link AnnotationBenchmark} under JMH, on this JVM's class path.
 *
 * @param log the file for JMH's own log
 */
record AnnotationTrial(int port, Duration warmUp, Duration measure, List<String> jvmOptions, String log)
        implements Job<List<AnnotationTrial.Case>> {
    private static final int ITERATIONS = 8;

    /** Microseconds a call, and JMH's 99.9% interval. */
    record Score(double micros, double error) implements Serializable {}

    record Case(boolean reentered, Score byHand, Score annotated) implements Serializable {}

    @Override
    public List<Case> run() throws RunnerException {
        List<String> options = new ArrayList<>(jvmOptions);
        options.add("-D" + AnnotationBenchmark.PORT_PROPERTY + "=" + port);
        Collection<RunResult> results = new Runner(new OptionsBuilder()
                        .include(AnnotationBenchmark.class.getName())
                        .forks(1)
                        .jvmArgs(options.toArray(String[]::new))
                        .warmupIterations(ITERATIONS)
                        .warmupTime(TimeValue.milliseconds(warmUp.toMillis() / 2))
                        .measurementIterations(ITERATIONS)
                        .measurementTime(TimeValue.milliseconds(measure.toMillis() / 4))
                        .shouldFailOnError(true)
                        .output(log)
                        .build())
                .run();
        return List.of(caseOf(results, true), caseOf(results, false));
    }

    private static Case caseOf(Collection<RunResult> results, boolean reentered) {
        return new Case(reentered, find(results, "programmatic", reentered), find(results, "annotated", reentered));
    }

    private static Score find(Collection<RunResult> results, String method, boolean reentered) {
        Result<?> result = results.stream()
                .filter(run -> run.getParams().getBenchmark().endsWith("." + method))
                .filter(run -> Boolean.parseBoolean(run.getParams().getParam("reentered")) == reentered)
                .findAny()
                .orElseThrow()
                .getPrimaryResult();
        return new Score(result.getScore(), result.getScoreError());
    }
}
