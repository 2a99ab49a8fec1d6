package dev.cdilock.internal.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.internal.store.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Who has a grant now: one caller and its re-entries. A local hand-off gives it a new owner and the next token. */
final class Ownership {
    /** Local hand-offs end after this long or this many, so that other nodes get their turn. */
    private static final long BURST = MILLISECONDS.toNanos(20);

    private static final int BURST_HAND_OFFS = 64;

    final long tokenBase;
    final long grantedAt;

    /** The caller that took the grant, then its re-entries. */
    private final List<Caller> callers = new ArrayList<>(1);

    private int handOffs;
    private boolean wasReceived;
    private String method = "";

    Ownership(long tokenBase, long grantedAt) {
        this.tokenBase = tokenBase;
        this.grantedAt = grantedAt;
    }

    /** Adds the owner, or a re-entry of it, and returns the token. */
    long add(Caller caller) {
        if (callers.isEmpty()) {
            method = caller.options.method();
        }
        callers.add(caller);
        return Tokens.of(tokenBase, handOffs);
    }

    /** Returns whether the caller was there. */
    boolean remove(Caller caller) {
        wasReceived |= caller.hasReceivedItsLease();
        return callers.remove(caller);
    }

    void removeIf(Predicate<Caller> which) {
        callers().stream().filter(which).forEach(this::remove);
    }

    boolean mayHandOff(long now) {
        return handOffs < BURST_HAND_OFFS && now - grantedAt < BURST;
    }

    void countHandOff() {
        handOffs++;
    }

    boolean belongsTo(Thread thread) {
        for (int i = 0; i < callers.size(); i++) {
            if (callers.get(i).runsOn(thread)) {
                return true;
            }
        }
        return false;
    }

    boolean wasTakenBy(Caller caller) {
        return callers.indexOf(caller) == 0;
    }

    boolean isVacant() {
        return callers.isEmpty();
    }

    /** Tells whether any of its callers, present or past, has received its lease. */
    boolean wasReceived() {
        return wasReceived || (!callers.isEmpty() && callers.get(0).hasReceivedItsLease());
    }

    List<Caller> callers() {
        return List.copyOf(callers);
    }

    int handOffs() {
        return handOffs;
    }

    String method() {
        return method;
    }
}
