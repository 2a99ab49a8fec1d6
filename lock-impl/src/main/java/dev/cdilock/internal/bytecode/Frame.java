package dev.cdilock.internal.bytecode;

import dev.cdilock.internal.asm.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The local variables and the stack before one instruction. As in the JVM, a long or a double takes two slots. */
final class Frame {
    private final List<Value> locals;
    private final List<Value> stack;

    private Frame(List<Value> locals, List<Value> stack) {
        this.locals = new ArrayList<>(locals);
        this.stack = new ArrayList<>(stack);
    }

    static Frame atEntry(List<Type> operands, int localSlots) {
        List<Value> locals = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            locals.addAll(Collections.nCopies(operands.get(i).getSize(), new Value.Operand(i)));
        }
        locals.addAll(Collections.nCopies(localSlots - locals.size(), Value.UNKNOWN));
        return new Frame(locals, List.of());
    }

    Frame copy() {
        return new Frame(locals, stack);
    }

    Frame inHandler() {
        return new Frame(locals, List.of(Value.UNKNOWN));
    }

    void push(Value value, int slots) {
        stack.addAll(Collections.nCopies(slots, value));
    }

    Value pop(int slots) {
        Value value = Value.UNKNOWN;
        for (int i = 0; i < slots; i++) {
            value = stack.remove(stack.size() - 1);
        }
        return value;
    }

    List<Value> pop(List<Type> types) {
        Value[] values = new Value[types.size()];
        for (int i = values.length - 1; i >= 0; i--) {
            values[i] = pop(types.get(i).getSize());
        }
        return Arrays.asList(values);
    }

    void load(int local, int slots) {
        push(locals.get(local), slots);
    }

    void store(int local, int slots) {
        Collections.fill(locals.subList(local, local + slots), pop(slots));
    }

    void forget(int local) {
        locals.set(local, Value.UNKNOWN);
    }

    /** Copies the top slots to below the {@code skipped} ones that lie under them. */
    void duplicate(int slots, int skipped) {
        int top = stack.size() - slots;
        stack.addAll(top - skipped, List.copyOf(stack.subList(top, stack.size())));
    }

    void swap() {
        Collections.swap(stack, stack.size() - 1, stack.size() - 2);
    }

    /** Forgets whatever another path has differently, and tells whether that was anything. */
    boolean merge(Frame other) {
        boolean changed = merge(locals, other.locals);
        return merge(stack, other.stack) || changed;
    }

    private static boolean merge(List<Value> ours, List<Value> theirs) {
        boolean changed = false;
        for (int i = 0; i < ours.size(); i++) {
            if (!ours.get(i).equals(theirs.get(i)) && !ours.get(i).equals(Value.UNKNOWN)) {
                ours.set(i, Value.UNKNOWN);
                changed = true;
            }
        }
        return changed;
    }
}
