package dev.cdilock.lab.history.journal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The record of one client process, which the checker may read at any time. A row counts once its name is written, which
 * comes last, so a process that is killed leaves no half of one.
 */
public final class Journal {
    private static final List<Style> STYLES = List.of(Style.values());
    private static final List<Tally> OUTCOMES = List.of(Tally.values());

    private static final int ROW_COUNT = 0;
    private static final int TALLIES = 8;
    private static final int SERVED = 64;
    private static final int RESTING = 128;
    private static final int WAITS = 192;
    private static final int WAIT_SIZE = 4;
    private static final int ROWS = WAITS + 64 * WAIT_SIZE;

    private static final int NAME = 0;
    private static final int STYLE = 1;
    private static final int PERMITS = 2;
    private static final int LEASE = 3;
    private static final int MIN_HOLD = 4;
    private static final int TOKEN = 5;
    private static final int REQUESTED_AT = 6;
    private static final int FROM = 7;
    private static final int UNTIL = 8;
    private static final int FILLED = 9;
    private static final int TAKE = 10;
    private static final int ROW_SIZE = 11;

    private final String client;
    private final SharedLongs longs;

    public Journal(Path folder, String client) {
        this.client = client;
        this.longs = new SharedLongs(folder.resolve(client + ".journal"));
    }

    /** A grant that is still being written to. */
    public final class Row {
        private final int row;

        private Row(int row) {
            this.row = row;
        }

        public void validAt(long time) {
            longs.set(row + UNTIL, time);
        }

        public void filled(long generation) {
            longs.set(row + FILLED, generation);
        }
    }

    public Row granted(String name, Terms terms, long token, long requestedAt, long from) {
        int row = longs.append(ROW_COUNT, ROWS, ROW_SIZE);
        longs.set(row + STYLE, STYLES.indexOf(terms.style()));
        longs.set(row + PERMITS, terms.permits());
        longs.set(row + TAKE, terms.take());
        longs.set(row + LEASE, terms.lease());
        longs.set(row + MIN_HOLD, terms.minHold());
        longs.set(row + TOKEN, token);
        longs.set(row + REQUESTED_AT, requestedAt);
        longs.set(row + FROM, from);
        longs.set(row + UNTIL, Grant.NEVER);
        longs.set(row + NAME, Names.ALL.indexOf(name) + 1L);
        return new Row(row);
    }

    public List<Grant> grants() {
        List<Grant> grants = new ArrayList<>();
        Map<Terms, Terms> distinct = new HashMap<>();
        long end = ROWS + longs.get(ROW_COUNT) * ROW_SIZE;
        for (int row = ROWS; row < end; row += ROW_SIZE) {
            int name = (int) longs.get(row + NAME);
            if (name != 0) {
                Terms terms = new Terms(
                        STYLES.get((int) longs.get(row + STYLE)),
                        (int) longs.get(row + PERMITS),
                        (int) longs.get(row + TAKE),
                        longs.get(row + LEASE),
                        longs.get(row + MIN_HOLD));
                grants.add(new Grant(
                        client,
                        Names.ALL.get(name - 1),
                        distinct.computeIfAbsent(terms, same -> same),
                        longs.get(row + TOKEN),
                        longs.get(row + REQUESTED_AT),
                        longs.get(row + FROM),
                        longs.get(row + UNTIL),
                        longs.get(row + FILLED)));
            }
        }
        return grants;
    }

    public void count(Tally tally) {
        longs.increment(indexOf(tally));
    }

    public long total(Tally tally) {
        return longs.get(indexOf(tally));
    }

    /** Notes that a worker's call, begun at this time, succeeded. */
    public void served(int worker, long requestedAt) {
        longs.set(SERVED + worker, requestedAt);
    }

    public boolean wasServedSince(int worker, long time) {
        return longs.get(SERVED + worker) > time;
    }

    /** Notes that a worker has seen this request to rest, and neither holds nor waits for anything. */
    public void resting(int worker, long request) {
        longs.set(RESTING + worker, request);
    }

    public boolean isResting(int worker, long request) {
        return longs.get(RESTING + worker) == request;
    }

    /** Notes the wait in which a worker went furthest past its {@code maxWait}. */
    public void waited(int worker, Wait wait) {
        int at = WAITS + worker * WAIT_SIZE;
        // A process that is killed in the middle must leave no wait that looks worse than it was.
        longs.set(at, 0);
        longs.set(at + 1, wait.startedAt());
        longs.set(at + 2, wait.maxWait());
        longs.set(at + 3, wait.stalled());
        longs.set(at, wait.took());
    }

    public Wait worstWait(int worker) {
        int at = WAITS + worker * WAIT_SIZE;
        while (true) {
            long took = longs.get(at);
            Wait wait = new Wait(longs.get(at + 1), longs.get(at + 2), took, longs.get(at + 3));
            if (longs.get(at) == took) {
                return wait;
            }
        }
    }

    private static int indexOf(Tally tally) {
        return TALLIES + OUTCOMES.indexOf(tally);
    }
}
