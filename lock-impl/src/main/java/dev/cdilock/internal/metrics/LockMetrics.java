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
    private static final LockListener NOBODY = new LockListener() {};

    private final Meters backEnd;
    private final Map<String, LockListener> byTemplate = new ConcurrentHashMap<>();
    private final Map<String, LockListener> byBlock = new ConcurrentHashMap<>();
    private final BlockNames blockNames = new BlockNames();
    private final LeaderGauges leaders = new LeaderGauges();
    private boolean removed;

    LockMetrics(Meters backEnd) {
        this.backEnd = backEnd;
    }

    /** Returns the template's meters, which start at zero if they are new. */
    LockListener expect(String template) {
        LockListener meters = byTemplate.get(template);
        return meters != null ? meters : register(template, false);
    }

    @Override
    public LockListener forBlock(@Nullable Class<?> body) {
        String block = body == null ? "acquire()" : blockNames.get(body);
        LockListener meters = byBlock.get(block);
        return meters != null ? meters : register(block, true);
    }

    @Override
    public void waiting(LockUse use) {
        if (LeaderGauges.isCandidate(use)) {
            registerCandidate(use);
        }
        expect(use.template()).waiting(use);
    }

    @Override
    public void granted(LockUse use, Duration waited) {
        leaders.began(use);
        metersOf(use).granted(use, waited);
    }

    @Override
    public void refused(LockUse use, Duration waited, RuntimeException reason) {
        metersOf(use).refused(use, waited, reason);
    }

    @Override
    public void released(LockUse use, Duration held) {
        leaders.ended(use);
        metersOf(use).released(use, held);
    }

    @Override
    public void lost(LeaseLost loss) {
        leaders.ended(loss.use());
        metersOf(loss.use()).lost(loss);
    }

    void skipped(String template, Outcome outcome) {
        if (byTemplate.get(template) instanceof CallMeters meters) {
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

    private LockListener metersOf(LockUse use) {
        return byTemplate.getOrDefault(use.template(), NOBODY);
    }

    private synchronized void registerCandidate(LockUse use) {
        if (!removed) {
            leaders.register(use, backEnd);
        }
    }

    private synchronized LockListener register(String name, boolean isBlock) {
        Map<String, LockListener> known = isBlock ? byBlock : byTemplate;
        return removed ? NOBODY : known.computeIfAbsent(name, key -> new CallMeters(backEnd, key, isBlock));
    }
}
