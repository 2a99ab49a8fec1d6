package dev.cdilock.lab.history.run;

import java.nio.file.Path;
import java.util.function.Predicate;

/**
 * One run on one topology. It goes on in rounds until it has reached its goal, finds a violation, or has used up its
 * rounds.
 *
 * @param allowed chooses faults by name
 * @param classPath the clients' class path
 * @param folder a new folder for the journals and logs
 */
record Plan(
        Topology topology,
        Setup setup,
        long seed,
        Goal goal,
        Rounds rounds,
        Predicate<String> allowed,
        String classPath,
        Path folder) {
    /** Every fault, on the code that this JVM runs. */
    static Plan of(Topology topology, Setup setup, long seed, Goal goal, Path folder) {
        return new Plan(
                topology,
                setup,
                seed,
                goal,
                Rounds.USUAL,
                fault -> true,
                System.getProperty("java.class.path"),
                folder);
    }

    Plan in(Rounds other) {
        return new Plan(topology, setup, seed, goal, other, allowed, classPath, folder);
    }

    Plan allowing(Predicate<String> faults) {
        return new Plan(topology, setup, seed, goal, rounds, faults, classPath, folder);
    }

    Plan on(String otherClassPath) {
        return new Plan(topology, setup, seed, goal, rounds, allowed, otherClassPath, folder);
    }
}
