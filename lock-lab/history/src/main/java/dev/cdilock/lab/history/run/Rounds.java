package dev.cdilock.lab.history.run;

import java.time.Duration;
import java.util.function.Predicate;

/**
 * How a run is divided.
 *
 * @param storm how long the faults of one round go on
 * @param patience how long the workers then have to be served again
 * @param hasShown ends the run before its goal, after a round in which it comes true
 */
record Rounds(Duration storm, Duration patience, int most, Predicate<Outcome> hasShown) {
    static final Rounds USUAL = new Rounds(Duration.ofSeconds(30), Calm.PATIENCE, Integer.MAX_VALUE, outcome -> false);
}
