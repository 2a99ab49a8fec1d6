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
final class Lane {
    private final String target;
    private final List<Fault> faults;
    private final int shortestGapMillis;
    private final SplittableRandom random;
    private final FaultLog log;
    private final List<Fault> deck = new ArrayList<>();
    private int gapMillis;

    Lane(String target, List<Fault> faults, int shortestGapMillis, SplittableRandom random, FaultLog log) {
        this.target = target;
        this.faults = faults;
        this.shortestGapMillis = shortestGapMillis;
        this.random = random;
        this.log = log;
        this.gapMillis = random.nextInt(shortestGapMillis);
    }

    /** Returns with its last fault undone. */
    void runUntil(CountDownLatch calm) throws InterruptedException {
        while (!faults.isEmpty() && !calm.await(gapMillis, MILLISECONDS)) {
            if (deck.isEmpty()) {
                faults.forEach(fault -> deck.addAll(Collections.nCopies(fault.weight(), fault)));
            }
            Fault fault = deck.remove(random.nextInt(deck.size()));
            long from = System.nanoTime();
            if (fault.injection().inject(random.split())) {
                log.struck(target, fault.name(), from);
            }
            gapMillis = random.nextInt(shortestGapMillis, 2 * shortestGapMillis);
        }
    }
}
