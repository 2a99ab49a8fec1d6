package dev.cdilock.lab.history.journal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/**
 * A number per name that refuses any token lower than one it has seen, as a user's fenced database row would. It lives
 * outside the Redis under test.
 *
 * <p>A name points to the last of a chain of immutable states, and moves on by compare-and-set. So a paused or killed
 * client blocks nobody, and the chain is the exact order of what was accepted.
 */
public final class FencedRegister {
    private static final int STATE_COUNT = 0;
    private static final int HEADS = 8;
    /** The first state is never written: it is every name's start, with fence and value 0. */
    private static final int START = 256;

    private static final int PREVIOUS = 0;
    private static final int FENCE = 1;
    private static final int VALUE = 2;
    private static final int IS_WRITE = 3;
    private static final int STATE_SIZE = 4;

    private final SharedLongs longs;

    public FencedRegister(Path folder) {
        longs = new SharedLongs(folder.resolve("register"));
    }

    /** Raises the fence to the token and reads the value; empty if the fence is higher already. */
    public OptionalLong read(String name, long token) {
        return advance(name, token, OptionalLong.empty());
    }

    /** Returns whether the fence let the write through. */
    public boolean write(String name, long token, long value) {
        return advance(name, token, OptionalLong.of(value)).isPresent();
    }

    /** Returns the accepted writes, oldest first. */
    public List<Write> writes(String name) {
        List<Write> writes = new ArrayList<>();
        for (int state = START + (int) longs.get(headOf(name));
                state != START;
                state = START + (int) longs.get(state + PREVIOUS)) {
            if (longs.get(state + IS_WRITE) == 1) {
                writes.add(new Write(longs.get(state + FENCE), longs.get(state + VALUE)));
            }
        }
        Collections.reverse(writes);
        return writes;
    }

    private OptionalLong advance(String name, long token, OptionalLong newValue) {
        int head = headOf(name);
        int next = longs.append(STATE_COUNT, START + STATE_SIZE, STATE_SIZE);
        while (true) {
            int offset = (int) longs.get(head);
            if (token < longs.get(START + offset + FENCE)) {
                return OptionalLong.empty();
            }
            long value = newValue.orElse(longs.get(START + offset + VALUE));
            longs.set(next + PREVIOUS, offset);
            longs.set(next + FENCE, token);
            longs.set(next + VALUE, value);
            longs.set(next + IS_WRITE, newValue.isPresent() ? 1 : 0);
            if (longs.compareAndSet(head, offset, next - START)) {
                return OptionalLong.of(value);
            }
        }
    }

    private static int headOf(String name) {
        return HEADS + Names.ALL.indexOf(name);
    }
}
