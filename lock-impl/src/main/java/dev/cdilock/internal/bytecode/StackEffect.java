package dev.cdilock.internal.bytecode;

import dev.cdilock.internal.asm.Opcodes;

/** What the instructions that name no variable, field or method do to the stack (JVMS 6.5). */
final class StackEffect {
    /** For each opcode, in rows of twenty, the slots that it takes and those that it leaves. */
    private static final String[] SLOTS = """
            00 01 01 01 01 01 01 01 01 02 02 01 01 01 02 02 01 01 -- --
            -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- --
            -- -- -- -- -- -- 21 22 21 22 21 21 21 21 -- -- -- -- -- --
            -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- -- 30
            40 30 40 30 30 30 30 10 20 -- -- -- -- -- -- -- 21 42 21 42
            21 42 21 42 21 42 21 42 21 42 21 42 21 42 21 42 11 22 11 22
            21 32 21 32 21 32 21 42 21 42 21 42 -- 12 11 12 21 21 22 11
            12 12 21 22 21 11 11 11 41 21 21 41 41 10 10 10 10 10 10 20
            20 20 20 20 20 20 20 00 -- -- 10 10 10 20 10 20 10 00 -- --
            -- -- -- -- -- -- -- -- 11 11 11 10 00 11 10 10 -- -- 10 10
            """.split("\\s");

    private StackEffect() {}

    static void apply(int opcode, Frame frame) {
        if (opcode >= Opcodes.DUP && opcode <= Opcodes.DUP2_X2) {
            frame.duplicate((opcode - Opcodes.DUP) / 3 + 1, (opcode - Opcodes.DUP) % 3);
        } else if (opcode == Opcodes.SWAP) {
            frame.swap();
        } else {
            int slots = Integer.parseInt(SLOTS[opcode]);
            Value taken = frame.pop(slots / 10);
            frame.push(result(opcode, taken), slots % 10);
        }
    }

    private static Value result(int opcode, Value taken) {
        if (opcode == Opcodes.I2L || opcode == Opcodes.CHECKCAST) {
            return taken;
        }
        if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
            return new Value.Element(taken);
        }
        if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
            return new Value.Constant(opcode - Opcodes.ICONST_0);
        }
        return opcode == Opcodes.LCONST_0 || opcode == Opcodes.LCONST_1
                ? new Value.Constant(opcode - Opcodes.LCONST_0)
                : Value.UNKNOWN;
    }
}
