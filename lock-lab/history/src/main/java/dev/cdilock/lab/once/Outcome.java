package dev.cdilock.lab.once;

import dev.cdilock.lab.history.check.Span;
import dev.cdilock.lab.history.run.FaultLog;
import dev.cdilock.lab.once.node.Mode;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What a run found, and whether that is what its mode promises. */
final class Outcome {
    private final Mode mode;
    private final Broker.Traffic traffic;
    private final FaultLog faults;
    private final long[] effects;
    private final Duration took;

    /** The first of these that struck between a message's first delivery and the end of its last. */
    enum Excuse {
        DATA_LOSS("a data loss"),
        NODE_FAULT("a kill or a long pause, and no data loss"),
        NONE("neither");

        final String words;

        Excuse(String words) {
            this.words = words;
        }
    }

    /** {@code effects} says how often each message took effect. */
    Outcome(Mode mode, Broker.Traffic traffic, FaultLog faults, long[] effects, Duration took) {
        this.mode = mode;
        this.traffic = traffic;
        this.faults = faults;
        this.effects = effects;
        this.took = took;
    }

    boolean isAsPromised() {
        return missed() == 0
                && switch (mode) {
                    case ONCE -> duplicates() == 0;
                    case LOCKED -> duplicates() > 0;
                    case NO_DATABASE -> !duplicatesByExcuse().containsKey(Excuse.NONE);
                };
    }

    long missed() {
        return LongStream.of(effects).filter(count -> count == 0).count();
    }

    /** Counts the effects beyond each message's first. */
    long duplicates() {
        return LongStream.of(effects).map(count -> Math.max(0, count - 1)).sum();
    }

    Map<String, Long> figures() {
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put("Messages", (long) effects.length);
        figures.put("Copies", traffic.copies());
        figures.put("Messages sent to several nodes at once", traffic.sentTogether());
        traffic.redeliveries().forEach((cause, count) -> figures.put("Delivered again: " + cause, count));
        Faults.ALL.forEach(
                fault -> figures.put("Faults: " + fault, faults.counts().getOrDefault(fault, 0L)));
        figures.put("Missed", missed());
        figures.put("Duplicates", duplicates());
        if (mode == Mode.NO_DATABASE) {
            duplicatesByExcuse().forEach((excuse, count) -> figures.put("Duplicates that met " + excuse.words, count));
        }
        figures.put("Seconds", took.toSeconds());
        return figures;
    }

    /** Returns the first few messages that did not take effect exactly once. */
    List<String> examples() {
        return IntStream.range(0, effects.length)
                .filter(message -> effects[message] != 1)
                .limit(5)
                .mapToObj(message -> "Message " + message + " took effect " + effects[message] + " times")
                .toList();
    }

    private Map<Excuse, Long> duplicatesByExcuse() {
        Map<Excuse, Long> duplicates = new EnumMap<>(Excuse.class);
        for (int message = 0; message < effects.length; message++) {
            if (effects[message] > 1) {
                duplicates.merge(excuseDuring(traffic.lives().get(message)), effects[message] - 1, Long::sum);
            }
        }
        return duplicates;
    }

    private Excuse excuseDuring(Span life) {
        if (faults.struckDuring(Faults.DATA_LOSS, life)) {
            return Excuse.DATA_LOSS;
        }
        return faults.struckDuring(Faults.KILL, life) || faults.struckDuring(Faults.LONG_PAUSE, life)
                ? Excuse.NODE_FAULT
                : Excuse.NONE;
    }
}
