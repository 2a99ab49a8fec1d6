package dev.cdilock.lab.history.run;

import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Predicate;

/**
 * One run on one topology. It goes on in rounds until it has both its grants and its faults, finds a violation, or has
 * used up its rounds.
 *
 * @param storm how long the faults of one round go on
 * @param allowed chooses faults by name
 * @param classPath the clients' class path
 * @param folder a new folder for the journals and logs
 */
record Plan(
        Topology topology,
        long seed,
        long grants,
        long faults,
        Duration storm,
        int maxRounds,
        Predicate<String> allowed,
        String classPath,
        Path folder) {
    /** Every fault, on the code that this JVM runs. */
    static Plan of(Topology topology, long seed, long grants, long faults, Path folder) {
        return new Plan(
                topology,
                seed,
                grants,
                faults,
                Duration.ofSeconds(30),
                Integer.MAX_VALUE,
                fault -> true,
                System.getProperty("java.class.path"),
                folder);
    }
}
