package dev.cdilock.internal.quarkus;

import dev.cdilock.HeldLease;
import dev.cdilock.LockException;
import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.cdi.intercept.PendingCall;
import io.quarkus.runtime.BlockingOperationControl;
import io.smallrye.mutiny.Context;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.smallrye.mutiny.subscription.UniEmitter;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One subscription to a locked method's {@code Uni}: it takes the lock, runs the method, subscribes to what that returns,
 * and releases before it passes the result on. This is the only class that names Mutiny.
 *
 * <p>An event loop waits on no thread, and gets the method back in its own context. Any other thread waits itself, as for
 * any method, and so keeps its transaction.
 *
 * <p>A cancellation ends a wait on an event loop. It does not reach the method's {@code Uni}: the work behind that, such
 * as a statement in flight, might go on after the release.
 */
final class UniCall {
    private final PendingCall call;
    private final Detour detour;
    private final Context context;
    private final UniEmitter<? super @Nullable Object> subscriber;

    /** Until then the release is not yet tied to the method's end, and would run on the thread that ties it. */
    private final CompletableFuture<@Nullable Void> methodHasReturned = new CompletableFuture<>();

    private volatile boolean cancelled;

    private UniCall(
            PendingCall call, Executor releasers, Context context, UniEmitter<? super @Nullable Object> subscriber) {
        this.call = call;
        detour = new Detour(release -> {
            var unused = methodHasReturned.thenRun(() -> releasers.execute(release));
        });
        this.context = context;
        this.subscriber = subscriber;
    }

    /** Returns the {@code Uni}, as an object so that the caller links without Mutiny. */
    static Object deferred(PendingCall call, Executor releasers) {
        return Uni.createFrom()
                .context(context -> Uni.createFrom()
                        .emitter(subscriber -> new UniCall(call, releasers, context, subscriber).start()));
    }

    private void start() {
        if (BlockingOperationControl.isBlockingAllowed()) {
            subscriber.onTermination(() -> cancelled = true);
            emit(() -> call.run(this::subscribing));
            return;
        }
        CompletableFuture<HeldLease> grant = call.acquireAsync();
        subscriber.onTermination(() -> {
            cancelled = true;
            grant.cancel(false);
        });
        // No Mutiny operator stands between the grant and the method, since a cancellation there would drop the lease.
        BiConsumer<HeldLease, Throwable> resume = Infrastructure.decorate(this::answered);
        var unused = grant.whenCompleteAsync(resume, EventLoop.current());
    }

    private void answered(HeldLease lease, @Nullable Throwable refusal) {
        if (refusal == null) {
            emit(() -> call.runUnder(lease, this::subscribing));
        } else if (refusal instanceof LockException refused) {
            emit(() -> call.skipOrThrow(refused));
        } else {
            end(null, refusal);
        }
    }

    /** What the method throws ends the stage too, so that its release also keeps off the event loop. */
    @SuppressWarnings("FutureReturnValueIgnored") // The stage is the result.
    private Work<Exception> subscribing(Work<Exception> method) {
        return () -> {
            CompletableFuture<@Nullable Object> ended = new CompletableFuture<>();
            try {
                if (cancelled) {
                    throw new CancellationException();
                }
                if (!(method.run() instanceof Uni<?> uni)) {
                    throw new NullPointerException(call.describe() + " returned null, and not a Uni");
                }
                uni.subscribe().with(context, ended::complete, ended::completeExceptionally);
            } catch (Exception failure) {
                ended.completeExceptionally(failure);
            }
            return detour.away(ended);
        };
    }

    /** The work gives the stage that ends after the release, or else the value of a call that skips. */
    private void emit(Work<Exception> work) {
        try {
            Object result = work.run();
            if (result instanceof CompletionStage<?> released) {
                var unused = detour.back(released).whenComplete(this::end);
            } else {
                end(result, null);
            }
        } catch (Throwable failure) {
            end(null, failure);
        } finally {
            methodHasReturned.complete(null);
        }
    }

    private void end(@Nullable Object item, @Nullable Throwable failure) {
        if (failure == null) {
            subscriber.complete(item);
        } else if (!(cancelled && failure instanceof CancellationException)) {
            subscriber.fail(failure);
        }
    }
}
