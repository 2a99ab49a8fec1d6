package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.check.DataLoss;
import dev.cdilock.lab.history.check.DataLoss.Kind;
import dev.cdilock.lab.history.check.Moment;
import dev.cdilock.testkit.RedisServer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** The data losses that the schedule has caused. Nothing else can explain a breach. Thread-safe. */
final class Losses {
    private final List<DataLoss> losses = new CopyOnWriteArrayList<>();

    static Moment now() {
        return new Moment(System.nanoTime(), ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
    }

    /** Kills the primary of these names. Start its successor afterwards. */
    void kill(Kind kind, RedisServer primary, Collection<String> names) {
        primary.kill();
        Moment gone = now();
        losses.add(new DataLoss(kind, Set.copyOf(names), gone, gone));
    }

    boolean flush(RedisServer primary, Collection<String> names) {
        Moment began = now();
        primary.command("FLUSHALL");
        endsNow(Kind.EMPTIED, names, began);
        return true;
    }

    void endsNow(Kind kind, Collection<String> names, Moment began) {
        losses.add(new DataLoss(kind, Set.copyOf(names), began, now()));
    }

    List<DataLoss> all() {
        return List.copyOf(losses);
    }

    /** Leaves out those with two live primaries, which recovery does not cover. */
    long count() {
        return losses.stream().filter(loss -> loss.kind() != Kind.TWO_PRIMARIES).count();
    }
}
