package dev.cdilock.internal.metrics;

import dev.cdilock.LeaseLost;
import dev.cdilock.LockListener;
import dev.cdilock.LockUse;
import dev.cdilock.internal.engine.BlockListener;
import dev.cdilock.internal.monitor.Outcome;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one set of meters for each template and each block, until {@link #remove}.
 *
 * <p>A block is unknown until it runs, and an alert on a series that appears with its first failure would miss that. So a
 * block counts twice: under its template, whose series are there from the start, and in metrics of other names.
 */
final class LockMetrics implements BlockListener {
    private final Meters backEnd;
    private final Map<String, CallMeters> byTemplate = new ConcurrentHashMap<>();
    private final Map<String, CallMeters> byBlock = new ConcurrentHashMap<>();
    private final BlockNames blockNames = new BlockNames();
    private final LeaderGauges leaders = new LeaderGauges();
    private boolean removed;

    LockMetrics(Meters backEnd) {
        this.backEnd = backEnd;
    }

    /** Starts the template's meters at zero, if they are new. */
    void expect(String template) {
        if (!byTemplate.containsKey(template)) {
            register(template, false);
        }
    }

    @Override
    public @Nullable LockListener forBlock(@Nullable Class<?> body) {
        String block = body == null ? "acquire()" : blockNames.get(body);
        if (!byBlock.containsKey(block)) {
            register(block, true);
        }
        return byBlock.get(block);
    }

    @Override
    public void waiting(LockUse use) {
        if (LeaderGauges.isCandidate(use)) {
            registerCandidate(use);
        }
        expect(use.template());
        CallMeters meters = byTemplate.get(use.template());
        if (meters != null) {
            meters.waiting(use);
        }
    }

    @Override
    public void granted(LockUse use, Duration waited) {
        leaders.began(use);
        CallMeters meters = byTemplate.get(use.template());
        if (meters != null) {
            meters.granted(use, waited);
        }
    }

    @Override
    public void refused(LockUse use, Duration waited, RuntimeException reason) {
        CallMeters meters = byTemplate.get(use.template());
        if (meters != null) {
            meters.refused(use, waited, reason);
        }
    }

    @Override
    public void released(LockUse use, Duration held) {
        leaders.ended(use);
        CallMeters meters = byTemplate.get(use.template());
        if (meters != null) {
            meters.released(use, held);
        }
    }

    @Override
    public void lost(LeaseLost loss) {
        leaders.ended(loss.use());
        CallMeters meters = byTemplate.get(loss.use().template());
        if (meters != null) {
            meters.lost(loss);
        }
    }

    void skipped(String template, Outcome outcome) {
        CallMeters meters = byTemplate.get(template);
        if (meters != null) {
            meters.skipped(outcome);
        }
    }

    /** Takes the meters out of the back end, which may outlive the application. Later calls register nothing. */
    synchronized void remove() {
        removed = true;
        backEnd.removeAll();
        byTemplate.clear();
        byBlock.clear();
    }

    private synchronized void registerCandidate(LockUse use) {
        if (!removed) {
            leaders.register(use, backEnd);
        }
    }

    private synchronized void register(String name, boolean isBlock) {
        Map<String, CallMeters> known = isBlock ? byBlock : byTemplate;
        if (!removed && !known.containsKey(name)) {
            known.put(name, new CallMeters(backEnd, name, isBlock));
        }
    }
}
