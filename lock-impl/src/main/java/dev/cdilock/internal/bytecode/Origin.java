package dev.cdilock.internal.bytecode;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a value is to the method through which a call entered an object, however many methods it has passed since. */
public sealed interface Origin {
    /** The step from a collection or an array to any of its elements. */
    String ELEMENT = "[]";

    Origin SELF = new Self();
    Origin UNKNOWN = new Unknown();

    record Self() implements Origin {}

    record Unknown() implements Origin {}

    record Constant(Object value) implements Origin {}

    /** An argument of the entry, or what getters, fields and {@link #ELEMENT}s lead to from it. */
    record Argument(int position, List<String> steps) implements Origin {
        public Argument then(List<String> more) {
            return new Argument(
                    position, Stream.concat(steps.stream(), more.stream()).toList());
        }
    }

    /** An object of a nested class, with what its constructor put in its fields. */
    record Nested(Class<?> type, Map<String, Origin> fields) implements Origin {}

    /** Tells whether code that has the value can call the object. */
    static boolean leadsToSelf(Origin value) {
        return value instanceof Self
                || (value instanceof Nested nested
                        && nested.fields().values().stream().anyMatch(Origin::leadsToSelf));
    }
}
