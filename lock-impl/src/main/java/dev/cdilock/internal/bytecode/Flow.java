package dev.cdilock.internal.bytecode;

import dev.cdilock.internal.asm.Label;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** The instructions of one method and the jumps between them. */
final class Flow {
    private final List<Instruction> instructions = new ArrayList<>();
    private final List<Handler> handlers = new ArrayList<>();
    private final Map<Label, Integer> positions = new HashMap<>();

    private record Instruction(Consumer<Frame> effect, boolean goesOn, List<Label> jumps) {}

    private record Handler(Label from, Label to, Label code) {}

    int nextPosition() {
        return instructions.size();
    }

    void add(Consumer<Frame> effect) {
        add(effect, true, List.of());
    }

    void add(Consumer<Frame> effect, boolean goesOn, List<Label> jumps) {
        instructions.add(new Instruction(effect, goesOn, jumps));
    }

    void mark(Label label) {
        positions.put(label, nextPosition());
    }

    void addHandler(Label from, Label to, Label code) {
        handlers.add(new Handler(from, to, code));
    }

    /** Runs the effects along every path until no frame changes. The last run of each sees what all paths share. */
    void run(Frame entry) {
        Frame[] frames = new Frame[instructions.size()];
        BitSet due = new BitSet();
        reach(0, entry, frames, due);
        for (int at = 0; at >= 0; at = due.nextSetBit(0)) {
            due.clear(at);
            for (Handler handler : handlers) {
                if (position(handler.from) <= at && at < position(handler.to)) {
                    reach(position(handler.code), frames[at].inHandler(), frames, due);
                }
            }
            Instruction instruction = instructions.get(at);
            Frame after = frames[at].copy();
            instruction.effect.accept(after);
            if (instruction.goesOn) {
                reach(at + 1, after, frames, due);
            }
            instruction.jumps.forEach(label -> reach(position(label), after, frames, due));
        }
    }

    private static void reach(int at, Frame frame, Frame[] frames, BitSet due) {
        if (frames[at] == null) {
            frames[at] = frame.copy();
            due.set(at);
        } else if (frames[at].merge(frame)) {
            due.set(at);
        }
    }

    private int position(Label label) {
        return Objects.requireNonNull(positions.get(label));
    }
}
