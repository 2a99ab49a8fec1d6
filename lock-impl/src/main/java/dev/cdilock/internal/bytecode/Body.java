package dev.cdilock.internal.bytecode;

import java.util.List;
import java.util.Optional;

/** What the code of one method or constructor does, on any of its paths. */
public record Body(List<Call> calls, List<Store> stores, List<Value> returned) {
    /** Stands for an abstract method, and for code that cannot be read. */
    static final Body EMPTY = new Body(List.of(), List.of(), List.of());

    /** A write to a field. The holder of a static field is not known. */
    public record Store(Value.Field field, Value value) {}

    public Optional<Call> callAt(Value.Result result) {
        return calls.stream().filter(call -> call.site() == result.site()).findFirst();
    }
}
