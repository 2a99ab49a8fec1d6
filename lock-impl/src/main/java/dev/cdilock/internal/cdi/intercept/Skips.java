package dev.cdilock.internal.cdi.intercept;

import dev.cdilock.LockException;
import dev.cdilock.internal.cdi.plan.Findings;
import dev.cdilock.internal.monitor.Outcome;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;

/** Counts skipped calls, and logs those that the method did not ask for or that an outage caused. A method gets one line a second at most, so it floods no log. */
public final class Skips {
    private static final System.Logger LOG = System.getLogger(Skips.class.getName());
    private static final long PAUSE = TimeUnit.SECONDS.toNanos(1);

    private final LongSupplier nanoTime;
    private final BiConsumer<String, Outcome> counter;
    private final Map<Method, LastLine> lastLines = new HashMap<>();

    private record LastLine(long at, long skipsSince) {}

    public Skips(LongSupplier nanoTime, BiConsumer<String, Outcome> counter) {
        this.nanoTime = nanoTime;
        this.counter = counter;
    }

    public void report(Method method, String template, LockException reason) {
        Outcome outcome = Outcome.ofRefusal(reason);
        counter.accept(template, outcome);
        if (outcome == Outcome.UNAVAILABLE) {
            log(method, reason);
        }
    }

    /** For a {@code @Once} method whose name is marked. */
    void countDone(String template) {
        counter.accept(template, Outcome.DONE);
    }

    /** For a firing of a repeating timer or schedule, whose method would otherwise have thrown. */
    void reportMiss(Method method, String template, LockException reason) {
        counter.accept(template, Outcome.ofRefusal(reason));
        log(method, reason);
    }

    private void log(Method method, LockException reason) {
        LastLine last;
        synchronized (this) {
            long now = nanoTime.getAsLong();
            last = lastLines.get(method);
            if (last != null && now - last.at < PAUSE) {
                lastLines.put(method, new LastLine(last.at, last.skipsSince + 1));
                return;
            }
            lastLines.put(method, new LastLine(now, 0));
        }
        String others =
                last == null || last.skipsSince == 0 ? "" : " (and " + last.skipsSince + " more since its last line)";
        LOG.log(
                System.Logger.Level.WARNING,
                "Skipped a call of " + Findings.describe(method) + others + ". " + reason.getMessage());
    }
}
