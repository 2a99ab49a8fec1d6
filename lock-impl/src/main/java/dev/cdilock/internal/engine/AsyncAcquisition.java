package dev.cdilock.internal.engine;

import dev.cdilock.HeldLease;
import dev.cdilock.internal.time.Scheduler;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Drives an {@link Acquisition} from callbacks, so that no thread waits. */
final class AsyncAcquisition {
    private final CompletableFuture<HeldLease> result = new CompletableFuture<>();
    private final ReentrantLock stepping = new ReentrantLock();
    private final Scheduler scheduler;
    private final Acquisition acquisition;
    private Scheduler.@Nullable Timer timer;
    private boolean finished;

    private AsyncAcquisition(Engine engine, List<String> names, Options options) {
        scheduler = engine.scheduler;
        acquisition = new Acquisition(engine, names, options, null, this::wake, scheduler.now());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the dependent stage only watches for a caller that gives up
    static CompletableFuture<HeldLease> start(Engine engine, List<String> names, Options options) {
        AsyncAcquisition started = new AsyncAcquisition(engine, names, options);
        started.result.whenComplete((lease, failure) -> started.drive());
        started.drive();
        return started.result;
    }

    private void wake() {
        scheduler.callBack(this::drive);
    }

    /** Completes the result outside the lock, since that runs the caller's stages. */
    private void drive() {
        Hold hold;
        try {
            hold = step();
        } catch (RuntimeException refusal) {
            result.completeExceptionally(refusal);
            return;
        }
        if (hold != null && !result.complete(hold)) {
            hold.discard(0);
        }
    }

    private @Nullable Hold step() {
        stepping.lock();
        try {
            if (finished) {
                return null;
            }
            if (timer != null) {
                timer.cancel();
            }
            finished = true;
            if (result.isDone()) {
                acquisition.abort(new CancellationException("The caller no longer waits for the lock"));
                return null;
            }
            Hold hold = acquisition.step();
            if (hold == null) {
                finished = false;
                timer = scheduler.at(acquisition.nextStepAt(), this::wake);
            }
            return hold;
        } finally {
            stepping.unlock();
        }
    }
}
