package dev.cdilock.lab.history.run;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The command line. The goal is for all topologies together. */
record Arguments(List<Topology> topologies, Setup setup, Goal goal, long seed) {
    static final String USAGE = """
            Usage: check-history [--topology standalone|sentinel|cluster] [--grants 1000000] [--faults 500] [--losses 0]
                                 [--strict] [--database] [--replica-acks] [--two-primaries] [--released] [--seed N]""";

    /** Where {@code build-release} leaves the jars. */
    private static final Path RELEASE = Path.of("target", "release");

    static Arguments parse(String... args) {
        List<Topology> topologies = List.of(Topology.values());
        Setup setup = Setup.DEFAULTS;
        long grants = 1_000_000;
        long faults = 500;
        long losses = 0;
        long seed = ThreadLocalRandom.current().nextLong(1_000_000);
        Iterator<String> words = List.of(args).iterator();
        while (words.hasNext()) {
            String option = words.next();
            switch (option) {
                case "--topology" -> topologies = List.of(topology(next(words)));
                case "--grants" -> grants = number(option, next(words));
                case "--faults" -> faults = number(option, next(words));
                case "--losses" -> losses = number(option, next(words));
                case "--seed" -> seed = number(option, next(words));
                case "--strict" -> setup = setup.withStrictRecovery();
                case "--database" -> setup = setup.withDatabase();
                case "--replica-acks" -> setup = setup.withReplicaAcks();
                case "--two-primaries" -> setup = setup.withTwoPrimaries();
                case "--released" -> setup = setup.withRelease(RELEASE);
                default -> throw new IllegalArgumentException("Unknown option " + option);
            }
        }
        return new Arguments(fitFor(setup, topologies), setup, new Goal(grants, faults, losses), seed);
    }

    Goal goalOfEach() {
        return goal.sharedAmong(topologies.size());
    }

    private static List<Topology> fitFor(Setup setup, List<Topology> asked) {
        if (setup.twoPrimaries() && !asked.contains(Topology.SENTINEL)) {
            throw new IllegalArgumentException("--two-primaries needs the sentinel topology");
        }
        List<Topology> fit = asked.stream()
                .filter(topology -> !setup.replicaAcks() || topology != Topology.STANDALONE)
                .toList();
        if (fit.isEmpty()) {
            throw new IllegalArgumentException("--replica-acks needs a topology with replicas");
        }
        return fit;
    }

    private static String next(Iterator<String> words) {
        return words.hasNext() ? words.next().strip() : "";
    }

    private static Topology topology(String value) {
        return Arrays.stream(Topology.values())
                .filter(topology -> topology.name().equalsIgnoreCase(value))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Unknown topology \"" + value + "\""));
    }

    private static long number(String option, String value) {
        if (!value.matches("[0-9]{1,18}")) {
            throw new IllegalArgumentException(option + " takes a whole number, 0 or more, not \"" + value + "\"");
        }
        return Long.parseLong(value);
    }
}
