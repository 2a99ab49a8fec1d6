package dev.cdilock.lab.history.client;

import dev.cdilock.LockRequest;
import dev.cdilock.Locks;
import dev.cdilock.lab.history.journal.Style;
import dev.cdilock.lab.history.journal.Terms;
import java.time.Duration;
import java.util.List;

/**
 * One use of the lock.
 *
 * @param before how long the worker idles first, in nanoseconds
 * @param work how long it stays inside, in nanoseconds
 */
record Call(List<String> names, Terms terms, Duration maxWait, long before, long work) {
    LockRequest request(Locks locks) {
        LockRequest request =
                locks.named(names.toArray(String[]::new)).maxWait(maxWait).lease(Duration.ofNanos(terms.lease()));
        if (terms.shared()) {
            request = request.shared();
        } else if (!terms.exclusive()) {
            request = request.permits(terms.permits());
        }
        if (terms.take() > 1) {
            request = request.take(terms.take());
        }
        if (terms.minHold() > 0) {
            request = request.minHold(Duration.ofNanos(terms.minHold()));
        }
        return terms.style() == Style.FAIR || terms.style() == Style.FAIR_CROWD ? request.fair() : request;
    }
}
