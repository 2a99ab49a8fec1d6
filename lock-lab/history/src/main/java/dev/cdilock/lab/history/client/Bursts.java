package dev.cdilock.lab.history.client;

import dev.cdilock.lab.history.journal.Style;
import dev.cdilock.lab.history.journal.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Draws the calls of a {@link Crowd}: readers, permit holders and fair callers in turn. */
final class Bursts {
    private static final long MILLIS = 1_000_000;

    /** More than the 16 fair waiters that a node gives a place in Redis, and than {@link #PERMITS}. */
    private static final int SIZE = 24;

    /** More than the 8 grants that a node keeps apart. */
    private static final int PERMITS = 12;

    private static final List<Style> STYLES = List.of(Style.READER_CROWD, Style.PERMIT_CROWD, Style.FAIR_CROWD);

    /** How far apart the callers arrive, and the longest that one stays, which is twice the shortest. */
    private record Pace(int callers, long gap, long work) {}

    /** Readers join one grant, and permits are taken together and pass on. */
    private static final Pace RUSH = new Pace(SIZE, 0, 2 * MILLIS);

    /** Callers still arrive when the time for joining and passing on is over. */
    private static final Pace STREAM = new Pace(SIZE, 3 * MILLIS, 40 * MILLIS);

    /** Each has a grant of its own, and all stay across renewals, so that the node merges them. */
    private static final Pace PILE_UP = new Pace(11, 55 * MILLIS, 1_100 * MILLIS);

    private static final List<Pace> PACES = List.of(RUSH, STREAM, PILE_UP);

    private final SplittableRandom random;
    private int turn;

    Bursts(SplittableRandom random) {
        this.random = random;
        this.turn = random.nextInt(STYLES.size());
    }

    List<Call> next(String name) {
        turn = (turn + 1) % STYLES.size();
        Style style = STYLES.get(turn);
        Pace pace = style == Style.FAIR_CROWD ? RUSH : PACES.get(random.nextInt(PACES.size()));
        long lease = random.nextInt(4) == 0 ? Workload.LONG_LEASE : Workload.SHORT_LEASE;
        int mostTaken = random.nextInt(3) == 0 ? 3 : 1;
        List<Call> calls = new ArrayList<>();
        while (calls.size() < pace.callers()) {
            int permits = permitsFor(style);
            int take = permits > 1 ? 1 + random.nextInt(mostTaken) : 1;
            calls.add(call(
                    name,
                    new Terms(style, permits, take, lease, 0),
                    calls.isEmpty() ? random.nextLong(200 * MILLIS) : pace.gap(),
                    random.nextLong(pace.work() / 2, pace.work())));
        }
        if (random.nextInt(4) == 0) {
            calls.add(calls.size() / 2, call(name, new Terms(Style.ASYNC, 1, lease, 0), 0, MILLIS));
        }
        return calls;
    }

    private int permitsFor(Style style) {
        return switch (style) {
            case READER_CROWD -> Terms.SHARED;
            case PERMIT_CROWD -> PERMITS;
            default -> List.of(1, 1, 1, 1, Terms.SHARED, 3).get(random.nextInt(6));
        };
    }

    /** A few give up early, from the middle of the queue. */
    private Call call(String name, Terms terms, long before, long work) {
        return new Call(List.of(name), terms, Duration.ofMillis(random.nextInt(12) == 0 ? 20 : 2_000), before, work);
    }
}
