package dev.cdilock.lab.rig;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** A critical section that counts who is in it. */
public final class Room {
    private final AtomicInteger inside = new AtomicInteger();
    private final AtomicInteger most = new AtomicInteger();
    private final AtomicInteger visits = new AtomicInteger();

    public void visit(Duration stay) {
        visit(1, stay);
    }

    /** A visit that counts as several in {@link #mostAtOnce}. */
    public void visit(int seats, Duration stay) {
        most.accumulateAndGet(inside.addAndGet(seats), Math::max);
        Waits.pause(stay);
        inside.addAndGet(-seats);
        visits.incrementAndGet();
    }

    public int mostAtOnce() {
        return most.get();
    }

    public int visits() {
        return visits.get();
    }
}
