package dev.cdilock.lab.once;

import dev.cdilock.lab.once.node.Mode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** The command line. */
record Arguments(List<Mode> modes, int messages, long seed) {
    static final String USAGE = "Usage: check-once [--mode once|locked|no-database] [--messages 100000] [--seed N]";

    static Arguments parse(String... args) {
        List<Mode> modes = List.of(Mode.values());
        int messages = 100_000;
        long seed = ThreadLocalRandom.current().nextLong(1_000_000);
        for (int i = 0; i < args.length; i += 2) {
            String value = i + 1 < args.length ? args[i + 1].strip() : "";
            switch (args[i]) {
                case "--mode" -> modes = List.of(mode(value));
                case "--messages" -> messages = number(args[i], value);
                case "--seed" -> seed = number(args[i], value);
                default -> throw new IllegalArgumentException("Unknown option " + args[i]);
            }
        }
        return new Arguments(modes, messages, seed);
    }

    private static Mode mode(String value) {
        return Stream.of(Mode.values())
                .filter(mode -> mode.word().equalsIgnoreCase(value))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Unknown mode \"" + value + "\""));
    }

    private static int number(String option, String value) {
        if (!value.matches("[0-9]{1,7}")) {
            throw new IllegalArgumentException(option + " takes a whole number below 10000000, not \"" + value + "\"");
        }
        return Integer.parseInt(value);
    }
}
