package dev.cdilock.bench;

import static dev.cdilock.bench.Table.number;

import dev.cdilock.bench.AnnotationTrial.Case;
import dev.cdilock.bench.AnnotationTrial.Score;
import java.io.IOException;

/** Runs an {@link AnnotationTrial} on the current code and on the release, and returns Markdown. */
record AnnotationCost(Plan plan, int port, Fork fork) {
    String run() throws IOException, InterruptedException, ClassNotFoundException {
        Table table = new Table("Case", "Programmatic", "`@Locked`", "Difference");
        measure(Subject.CDILOCK, "", "jmh.txt", table);
        if (plan.subjects().contains(Subject.RELEASED)) {
            measure(Subject.RELEASED, "the release: ", "jmh-released.txt", table);
        }
        return "## The annotation\n\nMicroseconds a call on Weld, with a one-parameter template, and JMH's 99.9% interval."
                + " Only the re-entered case can resolve 1 µs.\n\n" + table;
    }

    private void measure(Subject subject, String label, String log, Table table)
            throws IOException, InterruptedException, ClassNotFoundException {
        AnnotationTrial trial = new AnnotationTrial(
                port,
                plan.warmUp(),
                plan.measure(),
                fork.jvmOptions(),
                plan.out().resolve(log).toString());
        for (Case found : fork.of(subject).run(trial)) {
            double difference = found.annotated().micros() - found.byHand().micros();
            double error = Math.hypot(found.annotated().error(), found.byHand().error());
            table.row(
                    label + (found.reentered() ? "re-entered, no round trip" : "through Redis"),
                    format(found.byHand()),
                    format(found.annotated()),
                    number("%+.3f", difference) + " ± " + number("%.3f", error));
        }
    }

    private static String format(Score score) {
        return number("%.3f", score.micros()) + " ± " + number("%.3f", score.error());
    }
}
