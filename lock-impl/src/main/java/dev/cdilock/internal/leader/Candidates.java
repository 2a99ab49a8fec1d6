package dev.cdilock.internal.leader;

import dev.cdilock.Leadership;
import dev.cdilock.LockRequest;
import dev.cdilock.internal.engine.Background;
import dev.cdilock.internal.engine.lock.Refusals;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A node's candidates, so that its shutdown can end them while their locks can still be released. */
public final class Candidates implements Background {
    private final Duration grace;
    private final Set<Candidate> standing = new HashSet<>();
    private boolean closed;

    public Candidates(Duration grace) {
        this.grace = grace;
    }

    /** Starts a candidate. The request must wait without end, and interrupt on a loss. */
    public synchronized Leadership stand(String name, LockRequest request, LockRequest.Task<?> task) {
        if (closed) {
            throw Refusals.shuttingDown(name);
        }
        Candidate candidate = new Candidate(name, request, task, grace, this::forget);
        candidate.start();
        standing.add(candidate);
        return candidate;
    }

    private synchronized void forget(Candidate ended) {
        standing.remove(ended);
    }

    @Override
    public void stop() {
        List<Candidate> all;
        synchronized (this) {
            closed = true;
            all = List.copyOf(standing);
        }
        all.forEach(Candidate::withdraw);
    }

    @Override
    public synchronized int size() {
        return standing.size();
    }
}
