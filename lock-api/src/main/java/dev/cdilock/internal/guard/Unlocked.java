package dev.cdilock.internal.guard;

import java.util.Collection;
import java.util.TreeSet;

/** What the guards say of classes whose {@code @Locked} would be ignored, and the switch that lets them run. */
final class Unlocked {
    /** No release of the implementation takes a key under {@code cdilock.testkit} for a mistyped setting. */
    private static final String ALLOW = "cdilock.testkit.allow-unlocked";

    private Unlocked() {}

    static boolean isAllowed() {
        return Boolean.getBoolean(ALLOW);
    }

    static String refusal(Collection<String> classes, String diagnosis) {
        return describe(classes, diagnosis) + " A test that needs no lock can set -D" + ALLOW + "=true.";
    }

    static String warning(Collection<String> classes, String diagnosis) {
        return describe(classes, diagnosis) + " It runs all the same, as " + ALLOW + " is set.";
    }

    private static String describe(Collection<String> classes, String diagnosis) {
        return "@Locked cannot work in " + String.join(", ", new TreeSet<>(classes)) + ": " + diagnosis;
    }
}
