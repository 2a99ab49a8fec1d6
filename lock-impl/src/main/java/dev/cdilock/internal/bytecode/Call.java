package dev.cdilock.internal.bytecode;

import java.util.List;

/**
 * A call in a method's body, or a lambda or method reference, which is a call that is made later.
 *
 * @param site tells the calls of one body apart
 * @param owner the name of the type that the source calls it on, as {@link Class#getName} gives it
 * @param operands the receiver, if there is one, and the arguments; of a call made later, only those it captures
 * @param line 0 in a class that was compiled without line numbers
 */
public record Call(
        int site,
        Kind kind,
        boolean later,
        String owner,
        String name,
        String descriptor,
        List<Value> operands,
        int line) {
    public enum Kind {
        STATIC,
        /** The receiver's class picks the method. */
        VIRTUAL,
        /** A call on {@code super}, or in an old class file that of a private method. */
        EXACT,
        CONSTRUCTOR
    }

    public Value result() {
        return new Value.Result(site);
    }

    /** Returns an operand, which is not known if the call is made later and does not capture it. */
    public Value operand(int index) {
        return index < operands.size() ? operands.get(index) : Value.UNKNOWN;
    }
}
