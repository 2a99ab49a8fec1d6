package dev.cdilock.internal.bytecode;

/** Where a value in a method's body comes from, on every path. A cast or a widening leaves it the same value. */
public sealed interface Value {
    /** Computed, or not the same on every path. */
    Value UNKNOWN = new Unknown();

    /** In an instance method. */
    Value THIS = new Operand(0);

    record Unknown() implements Value {}

    /** What the method was called with. In an instance method, number 0 is {@code this}. */
    record Operand(int index) implements Value {}

    record Constant(Object value) implements Value {}

    record Field(Value holder, String name) implements Value {}

    record Element(Value array) implements Value {}

    /** What a call gave: its result, the new object or the lambda. {@link Body#callAt} has the call. */
    record Result(int site) implements Value {}
}
