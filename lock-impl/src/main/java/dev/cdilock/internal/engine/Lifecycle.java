package dev.cdilock.internal.engine;

/** How far a node's shutdown has come. */
final class Lifecycle {
    enum State {
        RUNNING,
        /** Waiters are refused, and holders have the grace to finish. */
        SHUTTING_DOWN,
        /** The store answers nothing any more. */
        STOPPED
    }

    static final Transitions<State> TRANSITIONS = new Transitions<>(State.class)
            .from(State.RUNNING, State.SHUTTING_DOWN)
            .from(State.SHUTTING_DOWN, State.STOPPED);

    private volatile State state = State.RUNNING;

    /** Does nothing if shutdown has come that far already. */
    synchronized void advanceTo(State next) {
        if (TRANSITIONS.allows(state, next)) {
            state = next;
        }
    }

    boolean isShuttingDown() {
        return state != State.RUNNING;
    }

    boolean isStopped() {
        return state == State.STOPPED;
    }
}
