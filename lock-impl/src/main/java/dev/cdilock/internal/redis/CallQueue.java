package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Every call of a lane that has no answer yet, oldest first: those taken for sending, then those still queued. A call
 * stays here until it is answered, so none is lost with a thread that fails while it holds it.
 *
 * <p>The calls are the links, so no change allocates, and the list is whole at every method call. The lane's monitor
 * guards it.
 */
final class CallQueue {
    private @Nullable Call oldest;
    private @Nullable Call firstQueued;
    private @Nullable Call newest;

    void add(Call call) {
        if (newest == null) {
            oldest = call;
        } else {
            newest.next = call;
        }
        newest = call;
        if (firstQueued == null) {
            firstQueued = call;
        }
    }

    boolean hasQueued() {
        return firstQueued != null;
    }

    boolean isEmpty() {
        return oldest == null;
    }

    /** Takes the next calls for sending. If this throws, it has taken none. */
    List<Call> take(int maxBytes) {
        while (oldest != null && oldest.state() == Call.State.ANSWERED) {
            unlink(null, oldest);
        }
        List<Call> calls = new ArrayList<>();
        int bytes = 0;
        Call call = firstQueued;
        for (; call != null; call = call.next) {
            if (call.state() == Call.State.WAITING) {
                bytes += call.bytes();
                if (bytes > maxBytes) {
                    break;
                }
                calls.add(call);
            }
        }
        firstQueued = call;
        return calls;
    }

    /** Has the next queued call of a script bring its source, so that a long queue is not refused call by call. */
    void loadWithNext(Script script) {
        for (Call call = firstQueued; call != null; call = call.next) {
            if (script.equals(call.script)) {
                call.needsSource = true;
                return;
            }
        }
    }

    /** {@code why} gives null for a call that stays. */
    void markQueuedFailed(Function<Call, @Nullable Failure> why) {
        for (Call call = firstQueued; call != null; call = call.next) {
            Failure failure = why.apply(call);
            if (failure != null) {
                call.markFailed(failure);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // it is a position in the list
    void markTakenFailed(Failure failure) {
        for (Call call = oldest; call != null && call != firstQueued; call = call.next) {
            call.markFailed(failure);
        }
    }

    /** Forgets the calls that are answered, and returns those that are owed a failure. */
    List<Call> sweep() {
        List<Call> failing = new ArrayList<>();
        Call before = null;
        Call call = oldest;
        while (call != null) {
            Call next = call.next;
            Call.State state = call.state();
            if (state == Call.State.ANSWERED) {
                unlink(before, call);
            } else {
                before = call;
            }
            if (state == Call.State.FAILING) {
                failing.add(call);
            }
            call = next;
        }
        while (firstQueued != null && firstQueued.state() != Call.State.WAITING) {
            firstQueued = firstQueued.next;
        }
        return failing;
    }

    @SuppressWarnings("ReferenceEquality") // it is a position in the list
    private void unlink(@Nullable Call before, Call call) {
        if (before == null) {
            oldest = call.next;
        } else {
            before.next = call.next;
        }
        if (firstQueued == call) {
            firstQueued = call.next;
        }
        if (call.next == null) {
            newest = before;
        }
        call.next = null;
    }
}
