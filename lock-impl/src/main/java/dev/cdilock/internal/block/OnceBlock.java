package dev.cdilock.internal.block;

import dev.cdilock.LockRequest;
import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.engine.LeaseView;
import dev.cdilock.internal.once.OnceCall;
import dev.cdilock.internal.once.OnceRule;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What {@code runOnce} does under its lock. Its result is whether it ran the task. */
record OnceBlock<X extends Exception>(LockRequest.Task<X> task, Duration remember, OnceRule rule, Joining joining)
        implements LockedCall.Invocation<X> {
    @Override
    public Object body(LockedCall call) throws X {
        OnceCall once = rule.start(call, remember, joining.guardsDatabase(), joining.isAutomatic());
        boolean hasReturned = false;
        try {
            var unused = once.aroundBody(() -> {
                task.run(new LeaseView(call.hold()));
                return null;
            });
            hasReturned = true;
            return once.hasRun();
        } finally {
            once.finish(hasReturned);
        }
    }

    @Override
    public @Nullable Object finish(LockedCall call, @Nullable Object result) {
        call.returned();
        return result;
    }
}
