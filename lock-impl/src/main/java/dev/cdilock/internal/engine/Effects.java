package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.time.Scheduler;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How one change to a {@link LocalLock} says what to send and whom to wake, and all that it knows of the world outside.
 * Answers and timers come back as later changes, under the same monitor and with effects of their own. If an
 * error ends the change of an answer, a failure follows as a second answer to the same request.
 */
interface Effects {
    /** When this change began, which is before any of its requests is sent. */
    long now();

    String newId(Terms terms);

    boolean pushesArrive();

    /** Books a routine request of a queued bid, and returns the time until its next. */
    long bookRecheck();

    boolean isShuttingDown();

    /** Counts the callers in this node that wait for the grant to end, and so have no place in the store. */
    int waitingOut(String grantId);

    /** Returns the outage that ends the wait of a call which began then, if there is one. */
    @Nullable
    Failure outageEnding(long calledAt);

    long primaryChangedAt();

    long primaryConfirmedAt();

    boolean mayReclaim(long confirmedAt);

    void acquire(
            String id,
            int attempt,
            Terms terms,
            Demand demand,
            Label label,
            BooleanSupplier isWanted,
            BiConsumer<Answer, Effects> onAnswer);

    void renew(Renewal renewal, Label label, BiConsumer<Answer, Effects> onAnswer);

    void release(String id, boolean tombstone, boolean unreceived, BiConsumer<Answer, Effects> onAnswer);

    Scheduler.Timer at(long instant, Consumer<Effects> change);

    /** Runs the task once the monitor is left, since a thread woken inside would run straight into it. */
    void wake(Runnable wakeUp);
}
