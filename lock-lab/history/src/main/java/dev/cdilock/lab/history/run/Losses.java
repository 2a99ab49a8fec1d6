package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.check.DataLoss;
import dev.cdilock.testkit.RedisServer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** The only way to open a data-loss window. Thread-safe. */
final class Losses {
    private final List<DataLoss> losses = new CopyOnWriteArrayList<>();

    /** Kills the primary of these names. Start its successor afterwards. */
    void kill(RedisServer primary, Collection<String> names) {
        primary.kill();
        losses.add(new DataLoss(
                Set.copyOf(names), System.nanoTime(), ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now())));
    }

    List<DataLoss> all() {
        return List.copyOf(losses);
    }
}
