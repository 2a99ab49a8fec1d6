package dev.cdilock.lab.history.run;

import dev.cdilock.lab.support.CommandLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;

/** The {@code check-history} command. It ends with 0 if all is well, 1 after a violation, and 2 for bad arguments. */
public final class CheckHistory {
    private static final int VIOLATIONS_SHOWN = 5;

    private CheckHistory() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Arguments arguments = CommandLine.parseOrExit(args, Arguments.USAGE, Arguments::parse);
        System.exit(passes(arguments) ? 0 : 1);
    }

    private static boolean passes(Arguments arguments) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("history-");
        System.out.println("Seed " + arguments.seed() + "; journals and logs are in " + folder);
        Map<Topology, Outcome> outcomes = new EnumMap<>(Topology.class);
        for (Topology topology : arguments.topologies()) {
            Goal goal = arguments.goalOfEach();
            System.out.printf(
                    "%s: running for %,d grants, %,d faults and %,d data losses%n",
                    Table.words(topology), goal.grants(), goal.faults(), goal.losses());
            Outcome outcome = Run.of(Plan.of(
                    topology,
                    arguments.setup(),
                    arguments.seed() + topology.name().hashCode(),
                    goal,
                    folder.resolve(Table.words(topology))));
            outcome.violations().stream().limit(VIOLATIONS_SHOWN).forEach(System.out::println);
            outcomes.put(topology, outcome);
        }
        System.out.println();
        System.out.println(Table.of(outcomes));
        boolean passed = outcomes.values().stream()
                .allMatch(outcome -> outcome.violations().isEmpty());
        System.out.println(passed ? "No violation." : "FAILED: see findings.log and faults.log under " + folder);
        return passed;
    }
}
