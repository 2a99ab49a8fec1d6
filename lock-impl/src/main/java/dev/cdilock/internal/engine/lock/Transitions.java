package dev.cdilock.internal.engine.lock;

/** The table of a state machine: which states may follow which. A machine makes every move through it. */
@SuppressWarnings("EnumOrdinal") // an ordinal is only an index here, and an EnumSet could not be read as cheaply
final class Transitions<S extends Enum<S>> {
    /** For each state, one bit for each state that may follow it. */
    private final int[] successors;

    Transitions(Class<S> states) {
        successors = new int[states.getEnumConstants().length];
    }

    @SafeVarargs
    final Transitions<S> from(S state, S... next) {
        for (S each : next) {
            successors[state.ordinal()] |= 1 << each.ordinal();
        }
        return this;
    }

    boolean allows(S from, S to) {
        return (successors[from.ordinal()] & 1 << to.ordinal()) != 0;
    }

    /** Returns the new state. */
    S move(S from, S to) {
        if (!allows(from, to)) {
            throw new IllegalStateException(
                    "A bug in cdi-lock: " + from.getDeclaringClass().getName() + " went from " + from + " to " + to);
        }
        return to;
    }
}
