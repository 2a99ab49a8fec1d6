package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Terms;
import org.jspecify.annotations.Nullable;

/** One caller's wait for one name. It is settled once, under the monitor, and its caller reads that without it. */
final class Waiter {
    enum State {
        WAITING,
        GRANTED,
        REFUSED
    }

    static final Transitions<State> TRANSITIONS =
            new Transitions<>(State.class).from(State.WAITING, State.GRANTED, State.REFUSED);

    final Caller caller;
    final Terms terms;
    final long deadline;
    private volatile State state = State.WAITING;
    private volatile boolean upNext;
    private @Nullable Grant grant;
    private @Nullable RuntimeException refusal;
    private long token;

    Waiter(Caller caller, Terms terms, long deadline) {
        this.caller = caller;
        this.terms = terms;
        this.deadline = deadline;
    }

    /** The grant knows its owner before the owner can know the grant, so no error leaves a body running unrecorded. */
    void accept(Grant granted) {
        token = granted.ownership.add(caller);
        grant = granted;
        state = TRANSITIONS.move(state, State.GRANTED);
    }

    void refuse(RuntimeException why) {
        refusal = why;
        state = TRANSITIONS.move(state, State.REFUSED);
    }

    /** The waiter's turn is so near that its thread should be awake for it. */
    void markUpNext() {
        upNext = true;
    }

    /** Tells, once, that {@link #markUpNext} was called. */
    boolean takeUpNext() {
        if (!upNext) {
            return false;
        }
        upNext = false;
        return true;
    }

    boolean isSettled() {
        return state != State.WAITING;
    }

    /** Tells whether it is exclusive and not fair, and so shares its node's one place in the store's queue. */
    boolean isPlain() {
        return caller.options.exclusive() && !caller.options.isFair();
    }

    @Nullable
    Grant grant() {
        return state == State.GRANTED ? grant : null;
    }

    @Nullable
    RuntimeException refusal() {
        return state == State.REFUSED ? refusal : null;
    }

    long token() {
        return token;
    }
}
