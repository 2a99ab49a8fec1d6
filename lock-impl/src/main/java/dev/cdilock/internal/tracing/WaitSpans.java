package dev.cdilock.internal.tracing;

import dev.cdilock.LockListener;
import dev.cdilock.LockUse;
import dev.cdilock.internal.monitor.Outcome;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One span for each wait. It starts on the caller's thread, under the caller's span, and ends on whichever thread ends
 * the wait. It never becomes current, and records no exception, since those carry expanded names.
 */
final class WaitSpans implements LockListener {
    private final Tracer tracer;
    private final Map<Call, Span> open = new ConcurrentHashMap<>();

    WaitSpans(Tracer tracer) {
        this.tracer = tracer;
    }

    @Override
    public void waiting(LockUse use) {
        Span span = tracer.spanBuilder("cdilock wait")
                .setAttribute("cdilock.template", use.template())
                .startSpan();
        if (span.isRecording()) {
            open.put(new Call(use), span);
        }
    }

    @Override
    public void granted(LockUse use, Duration waited) {
        end(use, Outcome.GRANTED);
    }

    @Override
    public void refused(LockUse use, Duration waited, RuntimeException reason) {
        end(use, Outcome.ofRefusal(reason));
    }

    private void end(LockUse use, Outcome outcome) {
        Span span = open.remove(new Call(use));
        if (span == null) {
            return;
        }
        span.setAttribute("cdilock.outcome", outcome.label());
        // Busy is an answer, and the usual one for a job that runs on one node.
        if (outcome == Outcome.UNAVAILABLE || outcome == Outcome.LOST || outcome == Outcome.ERROR) {
            span.setStatus(StatusCode.ERROR);
        }
        span.end();
    }

    /** Two calls on one name have equal uses, so a call is known by the identity of its use. */
    private record Call(LockUse use) {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean equals(Object other) {
            return other instanceof Call call && call.use == use;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(use);
        }
    }
}
