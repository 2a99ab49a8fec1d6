package dev.cdilock.bench;

import static java.util.Objects.requireNonNull;

import dev.cdilock.bench.FencedLedger.Fencing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs a {@link FenceTrial} in a fresh JVM for each round, and returns Markdown. */
record FenceCost(Plan plan, int port, Fork fork) {
    String run() throws IOException, InterruptedException, ClassNotFoundException {
        List<Map<Fencing, Double>> rounds = new ArrayList<>();
        while (rounds.size() < plan.rounds()) {
            rounds.add(fork.run(new FenceTrial(port, plan.warmUp().multipliedBy(6), plan.measure())));
        }
        Table table = new Table("Case", "A transaction", "Guarding adds");
        for (Fencing fencing : Fencing.values()) {
            Range took = Range.of(rounds.stream().mapToDouble(round -> micros(round, fencing)));
            Range added = Range.of(
                    rounds.stream().mapToDouble(round -> micros(round, fencing) - micros(round, Fencing.NONE)));
            table.row(
                    switch (fencing) {
                        case NONE -> "`guardsDatabase = false`";
                        case KNOWN_NAME -> "guarded, on a name that has a row";
                        case NEW_NAME -> "guarded, on a new name";
                    },
                    took.format("%,.0f"),
                    fencing == Fencing.NONE ? "-" : added.format("%,.0f"));
        }
        String url = System.getenv(FencedLedger.URL_VARIABLE);
        String database =
                url == null ? "an in-memory H2 server" : "`" + url.replaceFirst("(?s)(jdbc:\\w+).*", "$1") + "`";
        return "## The fence\n\nMicroseconds for one thread to lock, update one row, commit and release, on " + database
                + ". Each round gives its median transaction.\n\n" + table;
    }

    private static double micros(Map<Fencing, Double> round, Fencing fencing) {
        return requireNonNull(round.get(fencing));
    }
}
