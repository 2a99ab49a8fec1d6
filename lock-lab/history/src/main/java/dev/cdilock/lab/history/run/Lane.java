package dev.cdilock.lab.history.run;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;

/**
 * The faults of one client, or of the servers, one after another. The seed fixes their order, lengths and gaps. They are
 * drawn like cards from a deck, so that every kind comes up in each pass.
 */
public final class Lane {
    private final String target;
    private final List<Fault> faults;
    private final int shortestGap;
    private final SplittableRandom random;
    private final FaultLog log;
    private final List<Fault> deck = new ArrayList<>();
    private int gap;

    /** Lets the gap between two faults go by, in whatever unit it is counted. */
    public interface Pace {
        /** Returns false if there are to be no more faults. */
        boolean letPass(int gap) throws InterruptedException;
    }

    public Lane(String target, List<Fault> faults, int shortestGap, SplittableRandom random, FaultLog log) {
        this.target = target;
        this.faults = faults;
        this.shortestGap = shortestGap;
        this.random = random;
        this.log = log;
        this.gap = random.nextInt(shortestGap);
    }

    /** Counts the gaps in milliseconds. */
    void runUntil(CountDownLatch calm) throws InterruptedException {
        run(millis -> !calm.await(millis, MILLISECONDS));
    }

    /** Returns with its last fault undone. */
    public void run(Pace pace) throws InterruptedException {
        while (!faults.isEmpty() && pace.letPass(gap)) {
            if (deck.isEmpty()) {
                faults.forEach(fault -> deck.addAll(Collections.nCopies(fault.weight(), fault)));
            }
            Fault fault = deck.remove(random.nextInt(deck.size()));
            long from = System.nanoTime();
            if (fault.injection().inject(random.split())) {
                log.struck(target, fault.name(), from);
            }
            gap = random.nextInt(shortestGap, 2 * shortestGap);
        }
    }
}
