package dev.cdilock.internal.block;

import dev.cdilock.internal.engine.Background;
import dev.cdilock.internal.engine.WaitingThread;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The fills that are under way in this node, at most one for each list of names. */
final class Flights implements Background {
    private final ConcurrentHashMap<List<String>, Flight> byNames = new ConcurrentHashMap<>();

    /** Returns a flight that nobody follows until it is {@linkplain Flight#announce announced}. */
    Flight create(List<String> names) {
        return new Flight(names);
    }

    @Override
    public void stop() {
        byNames.values().forEach(Flight::end);
    }

    @Override
    public int size() {
        return List.copyOf(byNames.keySet()).size();
    }

    /** One leader's attempt, which the node's other callers wait out. */
    final class Flight {
        final AtomicInteger followers = new AtomicInteger();

        /** Whether someone is known to hold the lock, which is what tells busy from unavailable. */
        volatile boolean held;

        /** Set before {@link #end} is called, since a leader whose stack is full may not get that far. */
        volatile boolean leaderHasLeft;

        private final List<String> names;
        private final CountDownLatch ended = new CountDownLatch(1);

        private Flight(List<String> names) {
            this.names = names;
        }

        /** Returns the flight that is under way already, or null if this one now is. */
        @Nullable
        Flight announce() {
            return byNames.putIfAbsent(names, this);
        }

        /** Returns whether the flight has ended. */
        boolean await(long nanos) throws InterruptedException {
            if (leaderHasLeft) {
                end();
            }
            try (WaitingThread shown = new WaitingThread(names.get(0))) {
                return ended.await(nanos, TimeUnit.NANOSECONDS);
            }
        }

        void end() {
            byNames.remove(names, this);
            ended.countDown();
        }
    }
}
