package dev.cdilock.internal.engine;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One call, as the locks that it waits for and owns see it. Its {@link Hold} is the same call as its user sees it. */
final class Caller {
    enum State {
        ACQUIRING,
        OPEN,
        CLOSED,
        /** Ended without the user having received the lease. */
        DISCARDED
    }

    static final Transitions<State> TRANSITIONS = new Transitions<>(State.class)
            .from(State.ACQUIRING, State.OPEN, State.DISCARDED)
            .from(State.OPEN, State.CLOSED, State.DISCARDED);

    final Options options;
    final Events.Call events;
    final LossSignal loss;

    /** Says that the call should look at its waiter again. It must not block. */
    Runnable wakeUp;

    /** Both are guarded by the monitor of {@link #damage}. */
    @Nullable
    Caller nextToRepair;

    boolean awaitsRepair;

    private final String firstName;
    private final Damage damage;
    private volatile State state = State.ACQUIRING;
    private volatile boolean abandoned;
    private volatile boolean neverReturned;
    private volatile boolean committed;
    private volatile @Nullable Thread thread;
    private volatile @Nullable BooleanSupplier mayReenter;
    private long openedAt;

    Caller(
            String firstName,
            Options options,
            @Nullable Thread thread,
            Runnable wakeUp,
            Events.Call events,
            LossSignal loss,
            Damage damage) {
        this.firstName = firstName;
        this.options = options;
        this.thread = thread;
        this.wakeUp = wakeUp;
        this.events = events;
        this.loss = loss;
        this.damage = damage;
    }

    void open(long now) {
        openedAt = now;
        state = TRANSITIONS.move(state, State.OPEN);
        loss.arm();
    }

    /** Lets go of the call's acquisition, once its user has the lease. */
    void stopWaking() {
        wakeUp = () -> {};
    }

    /** Returns false if the call has ended already. */
    synchronized boolean end(State how) {
        if (!TRANSITIONS.allows(state, how)) {
            return false;
        }
        state = how;
        return true;
    }

    void lost(String name, String reason) {
        if (state == State.ACQUIRING || state == State.OPEN) {
            loss.raise(name, reason);
        }
    }

    /** Has {@link Repairs} take the call's waiter and grants from it. */
    void abandon() {
        abandoned = true;
        requestRepair();
    }

    /** Like {@link #abandon}, for a call that will never return its lease. */
    void abandonUnreceived() {
        neverReturned = true;
        abandon();
    }

    /** Has {@link Repairs} call {@link #repair}. It makes no call and allocates nothing. */
    void requestRepair() {
        synchronized (damage) {
            if (!awaitsRepair) {
                awaitsRepair = true;
                nextToRepair = damage.callers;
                damage.callers = this;
            }
        }
        damage.found = true;
    }

    /** Gives the user and the listeners the news that an error kept from them. */
    void repair() {
        if (abandoned) {
            loseIfAbandoned();
            loss.announce();
            events.abandoned();
        }
        wakeUp.run();
    }

    /** Tells a user who still has the lease of an abandoned call. */
    void loseIfAbandoned() {
        if (abandoned && state == State.OPEN) {
            loss.raise(firstName, "this node ran out of stack or memory while it handled the lease");
        }
    }

    boolean isAbandoned() {
        return abandoned;
    }

    boolean isOpen() {
        return state == State.OPEN;
    }

    boolean hasReceivedItsLease() {
        State current = state;
        return current == State.CLOSED || (current == State.OPEN && !neverReturned);
    }

    long openedAt() {
        return openedAt;
    }

    /** The thread that may re-enter. */
    @Nullable
    Thread thread() {
        return thread;
    }

    boolean runsOn(Thread other) {
        if (!other.equals(thread) || abandoned) {
            return false;
        }
        BooleanSupplier condition = mayReenter;
        return condition == null || condition.getAsBoolean();
    }

    void reenterOnlyIf(BooleanSupplier condition) {
        mayReenter = condition;
    }

    void leaveThread() {
        thread = null;
    }

    void markCommitted() {
        committed = true;
    }

    boolean isCommitted() {
        return committed;
    }
}
