package dev.cdilock.internal.engine;

import dev.cdilock.HeldLease;
import dev.cdilock.internal.engine.lock.Alarm;
import dev.cdilock.internal.time.Scheduler;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Drives an {@link Acquisition} from callbacks, so that no thread waits. */
final class AsyncAcquisition {
    private static final long RING_AGAIN = TimeUnit.MILLISECONDS.toNanos(200);

    private final CompletableFuture<HeldLease> result = new CompletableFuture<>();
    private final ReentrantLock stepping = new ReentrantLock();
    private final Alarm alarm = new Alarm();
    private final Scheduler scheduler;
    private final Acquisition acquisition;
    private volatile @Nullable Hold granted;
    private volatile @Nullable Throwable refusal;

    private AsyncAcquisition(Scheduler scheduler, Function<Runnable, Acquisition> withWakeUp) {
        this.scheduler = scheduler;
        acquisition = withWakeUp.apply(this::wakeUp);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the dependent stage only watches for a caller that gives up
    static CompletableFuture<HeldLease> start(Scheduler scheduler, Function<Runnable, Acquisition> withWakeUp) {
        AsyncAcquisition started = new AsyncAcquisition(scheduler, withWakeUp);
        started.result.whenComplete((lease, failure) -> started.drive());
        started.drive();
        return started.result;
    }

    private void wakeUp() {
        if (scheduler.now() >= acquisition.deadline()) {
            scheduler.callBackUrgently(this::drive);
        } else {
            scheduler.callBack(this::drive);
        }
    }

    /** An overdue call is woken until it has ended, since a callback may find the heap full. */
    private void ring() {
        if (!result.isDone()) {
            wakeUp();
            scheduler.at(scheduler.now() + RING_AGAIN, this::ring);
        }
    }

    private void drive() {
        try {
            stepping.lock();
            try {
                step();
            } finally {
                stepping.unlock();
            }
            complete();
        } catch (Error error) {
            refusal = error;
            acquisition.abandon();
            result.completeExceptionally(error);
        }
    }

    private void step() {
        if (granted == null && refusal == null) {
            try {
                advance();
            } catch (RuntimeException refused) {
                refusal = refused;
            }
        }
        if (result.isDone()) {
            alarm.cancel();
        }
    }

    private void advance() {
        if (result.isDone()) {
            CancellationException cancelled = new CancellationException("The caller no longer waits for the lock");
            acquisition.abort(cancelled);
            throw cancelled;
        }
        granted = acquisition.step();
        if (granted == null) {
            alarm.set(scheduler.at(acquisition.nextStepAt(), this::ring));
        }
    }

    /** Runs the caller's stages, so it is outside the lock. It does no harm a second time. */
    private void complete() {
        Hold hold = granted;
        Throwable refused = refusal;
        if (refused != null) {
            result.completeExceptionally(refused);
        } else if (hold != null
                && !result.complete(hold)
                && (result.isCompletedExceptionally() || !hold.equals(result.join()))) {
            hold.discard(0);
        }
    }
}
