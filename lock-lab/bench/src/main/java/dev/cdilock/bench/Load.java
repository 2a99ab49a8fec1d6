package dev.cdilock.bench;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Who asks for what.
 *
 * @param namesInACall how many names each call locks together
 */
record Load(int nodes, int threadsPerNode, Names names, Body body, Mode mode, int namesInACall) {
    Load(int nodes, int threadsPerNode, Names names, Body body) {
        this(nodes, threadsPerNode, names, body, Mode.PLAIN, 1);
    }

    private static final int CROSSED_NAMES = 8;

    enum Names {
        ONE,
        ONE_PER_THREAD,
        /** Each thread has two of a few names, and shares each with other threads. */
        CROSSED_PAIRS
    }

    /** What runs under the lock. */
    enum Body {
        EMPTY,
        GET_AND_SET,
        TRANSACTION
    }

    Load in(Mode other) {
        return new Load(nodes, threadsPerNode, names, body, other, namesInACall);
    }

    Load withNamesInACall(int count) {
        return new Load(nodes, threadsPerNode, names, body, mode, count);
    }

    /** Returns what the {@link Limit} runs in its place. Only a database lets threads compete with no lock of ours. */
    Load atItsLimit() {
        return body == Body.TRANSACTION || names == Names.ONE_PER_THREAD ? this : new Load(1, 1, Names.ONE, body);
    }

    int threads() {
        return nodes * threadsPerNode;
    }

    /** Numbers the thing that a thread locks and changes. */
    int itemOf(int thread) {
        return switch (names) {
            case ONE -> 0;
            case ONE_PER_THREAD -> thread;
            case CROSSED_PAIRS -> thread / nodes % CROSSED_NAMES;
        };
    }

    List<String> namesOf(int thread) {
        if (names == Names.CROSSED_PAIRS) {
            int other = itemOf(thread) + 1 + thread / nodes / CROSSED_NAMES;
            return List.of("account:" + itemOf(thread), "account:" + other % CROSSED_NAMES);
        }
        // Redisson keeps each mode in a key of another type, and its semaphore's key outlives the trial.
        String name = (mode == Mode.PLAIN ? "dish:" : "dish:" + mode + ":") + itemOf(thread);
        return namesInACall == 1
                ? List.of(name)
                : IntStream.range(0, namesInACall).mapToObj(i -> name + ":" + i).toList();
    }
}
