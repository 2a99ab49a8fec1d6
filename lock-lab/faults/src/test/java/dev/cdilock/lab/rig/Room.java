package dev.cdilock.lab.rig;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** A critical section that counts who is in it. */
public final class Room {
    private final AtomicInteger inside = new AtomicInteger();
    private final AtomicInteger most = new AtomicInteger();
    private final AtomicInteger visits = new AtomicInteger();

    public void visit(Duration stay) {
        most.accumulateAndGet(inside.incrementAndGet(), Math::max);
        Waits.pause(stay);
        inside.decrementAndGet();
        visits.incrementAndGet();
    }

    public int mostAtOnce() {
        return most.get();
    }

    public int visits() {
        return visits.get();
    }
}
