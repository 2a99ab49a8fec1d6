package dev.cdilock.lab.history.run;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** The command line. The grants and faults are for all topologies together. */
record Arguments(List<Topology> topologies, long grants, long faults, long seed) {
    static final String USAGE =
            "Usage: check-history [--topology standalone|sentinel|cluster] [--grants 1000000] [--faults 500] [--seed N]";

    static Arguments parse(String... args) {
        List<Topology> topologies = List.of(Topology.values());
        long grants = 1_000_000;
        long faults = 500;
        long seed = ThreadLocalRandom.current().nextLong(1_000_000);
        for (int i = 0; i < args.length; i += 2) {
            String option = args[i];
            String value = i + 1 < args.length ? args[i + 1].strip() : "";
            switch (option) {
                case "--topology" -> topologies = List.of(topology(value));
                case "--grants" -> grants = number(option, value);
                case "--faults" -> faults = number(option, value);
                case "--seed" -> seed = number(option, value);
                default -> throw new IllegalArgumentException("Unknown option " + option);
            }
        }
        return new Arguments(topologies, grants, faults, seed);
    }

    /** Returns one topology's part of a total, rounded up. */
    long shareOf(long total) {
        return (total + topologies.size() - 1) / topologies.size();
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
