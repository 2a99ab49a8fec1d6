package dev.cdilock.internal.block;

import dev.cdilock.LockRequest;
import dev.cdilock.internal.call.CommitGuard;
import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.engine.LeaseView;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Puts a block through the steps that the interceptors put a method through. */
record Block<X extends Exception>(
        LockRequest.Body<?, X> block, @Nullable TransactionRule rule, Joining joining)
        implements LockedCall.Invocation<X> {
    @Override
    public @Nullable Object body(LockedCall call) throws X {
        Work<X> work = () -> block.call(new LeaseView(call.hold()));
        if (rule == null) {
            return work.run();
        }
        CommitGuard guard = rule.guard(call, joining.guardsDatabase());
        return joining.isAutomatic() ? guard.aroundBody(work) : work.run();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The future is the result.
    public @Nullable Object finish(LockedCall call, @Nullable Object result) {
        if (!(result instanceof CompletionStage<?> stage)) {
            call.returned();
            return result;
        }
        CompletableFuture<Object> callers = LockedCall.futureLike(stage);
        call.returnedStage(stage, callers);
        return canStandFor(callers, stage) ? callers : stage;
    }

    /** The caller may have declared any public type of the stage. The JDK's own have none below the future. */
    private static boolean canStandFor(CompletableFuture<?> callers, CompletionStage<?> stage) {
        return stage.getClass().isInstance(callers) || stage.getClass().getNestHost() == CompletableFuture.class;
    }
}
