package dev.cdilock.lab.rig;

import static dev.cdilock.lab.rig.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cdilock.Lease;
import dev.cdilock.LockRequest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** A thread that asks for a lock and stays inside until the test lets it go. */
public final class Caller {
    private final CompletableFuture<Lease> entered = new CompletableFuture<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final CompletableFuture<Long> told = new CompletableFuture<>();
    private final CountDownLatch leave = new CountDownLatch(1);
    private final Thread thread;
    private volatile long askedAt;
    private volatile long answeredAt;
    private volatile boolean interruptedInside;
    private volatile boolean interruptedAtEnd;

    private Caller(Mode mode, LockRequest request) {
        thread = new Thread(() -> run(mode, request), "caller");
        thread.setDaemon(true);
    }

    public static Caller asking(Mode mode, LockRequest request) {
        Caller caller = new Caller(mode, request);
        caller.thread.start();
        return caller;
    }

    public static Caller asking(LockRequest request) {
        return asking(Mode.PLAIN, request);
    }

    public static Caller holding(Mode mode, LockRequest request) {
        Caller caller = asking(mode, request);
        caller.awaitEntry();
        return caller;
    }

    public static Caller holding(LockRequest request) {
        return holding(Mode.PLAIN, request);
    }

    /** Returns the lease once the body has started, or throws what the request threw. */
    public Lease awaitEntry() {
        return Waits.result(entered);
    }

    public boolean hasEntered() {
        return entered.isDone() && !entered.isCompletedExceptionally();
    }

    /** Returns what the request threw, and fails if the body started. */
    public Throwable awaitRefusal() {
        Throwable refusal = catchThrowable(this::awaitEntry);
        assertThat(refusal).as("the refusal").isNotNull();
        return refusal;
    }

    /** Returns the {@code nanoTime} at which {@code onLost} ran. */
    public long awaitLoss() {
        return Waits.result(told);
    }

    public boolean wasToldOfLoss() {
        return told.isDone();
    }

    /** Ends the body, once it has started, and throws what the release threw. */
    public void release() {
        leave.countDown();
        Waits.result(ended);
    }

    public void awaitParked() {
        await("the caller to wait").until(() -> thread.getState().name().endsWith("WAITING"));
    }

    public void interrupt() {
        thread.interrupt();
    }

    /** The {@code nanoTime} of the grant or the refusal. */
    public long answeredAt() {
        return answeredAt;
    }

    public Duration waited() {
        return Duration.ofNanos(answeredAt - askedAt);
    }

    public boolean wasInterruptedInside() {
        return interruptedInside;
    }

    public boolean endedInterrupted() {
        return interruptedAtEnd;
    }

    private void run(Mode mode, LockRequest request) {
        askedAt = System.nanoTime();
        try {
            mode.run(request, this::stayInside);
            interruptedAtEnd = Thread.interrupted();
            ended.complete(null);
        } catch (RuntimeException | Error e) {
            if (!entered.isDone()) {
                answeredAt = System.nanoTime();
            }
            interruptedAtEnd = Thread.interrupted();
            entered.completeExceptionally(e);
            ended.completeExceptionally(e);
        }
    }

    private void stayInside(Lease lease) {
        answeredAt = System.nanoTime();
        lease.onLost(() -> told.complete(System.nanoTime()));
        entered.complete(lease);
        while (leave.getCount() > 0) {
            try {
                leave.await();
            } catch (InterruptedException e) {
                interruptedInside = true;
            }
        }
        if (interruptedInside) {
            Thread.currentThread().interrupt();
        }
    }
}
