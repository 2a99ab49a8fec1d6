package dev.cdilock.internal.bytecode;

import dev.cdilock.internal.asm.ConstantDynamic;
import dev.cdilock.internal.asm.Handle;
import dev.cdilock.internal.asm.Label;
import dev.cdilock.internal.asm.MethodVisitor;
import dev.cdilock.internal.asm.Opcodes;
import dev.cdilock.internal.asm.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns the instructions of one method into a {@link Body}. */
final class BodyReader extends MethodVisitor {
    private final List<Type> operands;
    private final Flow flow = new Flow();

    // By position, so that an instruction's last run replaces its earlier ones.
    private final Map<Integer, Call> calls = new TreeMap<>();
    private final Map<Integer, Body.Store> stores = new TreeMap<>();
    private final Map<Integer, Value> returned = new TreeMap<>();

    private int localSlots;
    private int line;

    BodyReader(int access, String descriptor) {
        super(Opcodes.ASM9);
        operands = operandTypes((access & Opcodes.ACC_STATIC) == 0, descriptor);
    }

    Body body() {
        if (flow.nextPosition() > 0) {
            flow.run(Frame.atEntry(operands, localSlots));
        }
        return new Body(List.copyOf(calls.values()), List.copyOf(stores.values()), List.copyOf(returned.values()));
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
        int at = flow.nextPosition();
        int atLine = line;
        Call.Kind kind = switch (opcode) {
            case Opcodes.INVOKESTATIC -> Call.Kind.STATIC;
            case Opcodes.INVOKESPECIAL -> name.equals("<init>") ? Call.Kind.CONSTRUCTOR : Call.Kind.EXACT;
            default -> Call.Kind.VIRTUAL;
        };
        flow.add(frame -> {
            List<Value> given = frame.pop(operandTypes(kind != Call.Kind.STATIC, descriptor));
            int site = kind == Call.Kind.CONSTRUCTOR && given.get(0) instanceof Value.Result made ? made.site() : at;
            calls.put(at, new Call(site, kind, false, owner.replace('/', '.'), name, descriptor, given, atLine));
            frame.push(new Value.Result(at), Type.getReturnType(descriptor).getSize());
        });
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        int at = flow.nextPosition();
        int atLine = line;
        flow.add(frame -> {
            List<Value> captured = frame.pop(operandTypes(false, descriptor));
            if (bootstrap.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                    && arguments[1] instanceof Handle to) {
                Call.Kind kind = switch (to.getTag()) {
                    case Opcodes.H_INVOKESTATIC -> Call.Kind.STATIC;
                    case Opcodes.H_INVOKESPECIAL -> Call.Kind.EXACT;
                    case Opcodes.H_NEWINVOKESPECIAL -> Call.Kind.CONSTRUCTOR;
                    default -> Call.Kind.VIRTUAL;
                };
                String owner = to.getOwner().replace('/', '.');
                calls.put(at, new Call(at, kind, true, owner, to.getName(), to.getDesc(), captured, atLine));
            }
            frame.push(new Value.Result(at), Type.getReturnType(descriptor).getSize());
        });
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        int at = flow.nextPosition();
        int slots = Type.getType(descriptor).getSize();
        int holderSlots = opcode == Opcodes.GETFIELD || opcode == Opcodes.PUTFIELD ? 1 : 0;
        flow.add(frame -> {
            if (opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC) {
                frame.push(new Value.Field(frame.pop(holderSlots), name), slots);
            } else {
                Value value = frame.pop(slots);
                stores.put(at, new Body.Store(new Value.Field(frame.pop(holderSlots), name), value));
            }
        });
    }

    @Override
    public void visitInsn(int opcode) {
        int at = flow.nextPosition();
        if (opcode >= Opcodes.IRETURN && opcode < Opcodes.RETURN) {
            flow.add(frame -> returned.put(at, frame.pop(1)), false, List.of());
        } else {
            boolean goesOn = opcode != Opcodes.RETURN && opcode != Opcodes.ATHROW;
            flow.add(frame -> StackEffect.apply(opcode, frame), goesOn, List.of());
        }
    }

    @Override
    public void visitVarInsn(int opcode, int local) {
        switch (opcode) {
            case Opcodes.LLOAD, Opcodes.DLOAD -> flow.add(frame -> frame.load(local, 2));
            case Opcodes.ILOAD, Opcodes.FLOAD, Opcodes.ALOAD -> flow.add(frame -> frame.load(local, 1));
            case Opcodes.LSTORE, Opcodes.DSTORE -> flow.add(frame -> frame.store(local, 2));
            default -> flow.add(frame -> frame.store(local, 1));
        }
    }

    @Override
    public void visitIincInsn(int local, int increment) {
        flow.add(frame -> frame.forget(local));
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        if (opcode == Opcodes.NEWARRAY) {
            visitInsn(opcode);
        } else {
            visitLdcInsn(operand);
        }
    }

    @Override
    public void visitLdcInsn(Object value) {
        int slots = value instanceof ConstantDynamic dynamic
                ? dynamic.getSize()
                : value instanceof Long || value instanceof Double ? 2 : 1;
        flow.add(frame -> frame.push(new Value.Constant(value), slots));
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        if (opcode == Opcodes.NEW) {
            Value made = new Value.Result(flow.nextPosition());
            flow.add(frame -> frame.push(made, 1));
        } else {
            visitInsn(opcode);
        }
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        flow.add(frame -> {
            frame.pop(dimensions);
            frame.push(Value.UNKNOWN, 1);
        });
    }

    @Override
    public void visitJumpInsn(int opcode, Label label) {
        flow.add(frame -> StackEffect.apply(opcode, frame), opcode != Opcodes.GOTO, List.of(label));
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
        visitLookupSwitchInsn(otherwise, new int[0], cases);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
        List<Label> jumps = new ArrayList<>(List.of(cases));
        jumps.add(otherwise);
        flow.add(frame -> frame.pop(1), false, jumps);
    }

    @Override
    public void visitTryCatchBlock(Label from, Label to, Label handler, String type) {
        flow.addHandler(from, to, handler);
    }

    @Override
    public void visitLabel(Label label) {
        flow.mark(label);
    }

    @Override
    public void visitLineNumber(int number, Label start) {
        line = number;
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        localSlots = maxLocals;
    }

    private static List<Type> operandTypes(boolean hasReceiver, String descriptor) {
        List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(descriptor)));
        if (hasReceiver) {
            types.add(0, Type.getType(Object.class));
        }
        return types;
    }
}
