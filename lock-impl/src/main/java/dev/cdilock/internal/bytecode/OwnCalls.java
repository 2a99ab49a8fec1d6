package dev.cdilock.internal.bytecode;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calls that an object makes to itself. It starts at each entry, and follows the object through helpers,
 * bridges, lambdas and nested objects. It does not follow a call into another entry, which is looked at in its turn.
 */
public final class OwnCalls {
    private final Class<?> type;
    private final ClassCode code;
    private final Collection<? extends Executable> entries;
    private final Map<String, Origin> fields = new HashMap<>();
    private final Set<List<Object>> seen = new HashSet<>();
    private final List<OwnCall> found = new ArrayList<>();

    /** One body on the way from an entry. */
    private record Visit(
            @Nullable Visit caller, String calledAt, Executable code, List<Origin> operands, Timing timing) {
        Stream<Visit> way() {
            return Stream.iterate(this, visit -> visit != null, visit -> visit.caller);
        }

        boolean isBridge() {
            return code instanceof Method method && method.isBridge();
        }

        Executable entry() {
            return caller == null ? code : caller.entry();
        }
    }

    private OwnCalls(Class<?> type, Collection<? extends Executable> entries) {
        this.type = type;
        this.entries = entries;
        code = new ClassCode(type);
    }

    /**
     * Returns the calls from each entry.
     *
     * @param entries the methods and constructors that other code calls on an object of the class */
    public static List<OwnCall> in(Class<?> type, Collection<? extends Executable> entries) {
        OwnCalls calls = new OwnCalls(type, entries);
        calls.visitEntries();
        if (!calls.fields.isEmpty()) {
            // A field may have been read before the code that sets it was met.
            calls.visitEntries();
        }
        return calls.found;
    }

    private void visitEntries() {
        seen.clear();
        found.clear();
        for (Executable entry : entries) {
            Stream<Origin> arguments = IntStream.range(0, entry.getParameterCount())
                    .mapToObj(position -> new Origin.Argument(position, List.of()));
            visit(new Visit(
                    null,
                    "",
                    entry,
                    Stream.concat(Stream.of(Origin.SELF), arguments).toList(),
                    Timing.DURING));
        }
    }

    private void visit(Visit visit) {
        // A recursion is followed once, which shows whether it changes its arguments.
        if (visit.way().filter(each -> each.code.equals(visit.code)).count() > 2
                || !seen.add(List.of(visit.entry(), visit.code, visit.operands, visit.timing))) {
            return;
        }
        Body body = code.bodyOf(visit.code);
        Origins origins = new Origins(code, body, visit.operands, fields);
        for (Body.Store store : body.stores()) {
            Origin value = origins.of(store.value());
            if (origins.of(store.field().holder()).equals(Origin.SELF) && Origin.leadsToSelf(value)) {
                fields.putIfAbsent(store.field().name(), withoutArguments(value));
            }
        }
        for (Call call : body.calls()) {
            List<Origin> operands =
                    new ArrayList<>(call.operands().stream().map(origins::of).toList());
            if (call.later()) {
                operands.add(origins.firstArgumentOf(call));
                follow(visit, call, operands, visit.timing.of(call, body, visit.caller == null));
                continue;
            }
            follow(visit, call, operands, visit.timing);
            if (call.kind() == Call.Kind.CONSTRUCTOR
                    && call.operand(0).equals(call.result())
                    && operands.get(0) instanceof Origin.Nested made
                    && Origin.leadsToSelf(made)) {
                boolean returned = visit.caller == null && body.returned().contains(call.result());
                Timing timing = visit.timing.of(call, body, visit.caller == null);
                calledFromOutside(made.type(), returned)
                        .forEach(method -> visit(new Visit(visit, place(visit, call), method, List.of(made), timing)));
            }
        }
    }

    private void follow(Visit from, Call call, List<Origin> operands, Timing timing) {
        Origin receiver = call.kind() == Call.Kind.STATIC ? Origin.UNKNOWN : operands.get(0);
        boolean onSelf = receiver.equals(Origin.SELF);
        boolean onSameClass = call.kind() == Call.Kind.VIRTUAL && call.owner().equals(type.getName());
        boolean isKnown = call.kind() != Call.Kind.VIRTUAL || onSelf || onSameClass || Origin.leadsToSelf(receiver);
        Executable target = isKnown
                ? code.target(call, receiver instanceof Origin.Nested nested ? nested.type() : type)
                        .orElse(null)
                : null;
        if (target == null) {
            return;
        }
        List<Origin> arguments = operands.subList(Math.min(1, operands.size()), operands.size());
        if (target instanceof Method method && (onSelf || onSameClass)) {
            OwnCall.Receiver kind = !onSelf
                    ? OwnCall.Receiver.SAME_CLASS
                    : call.kind() == Call.Kind.EXACT && !from.isBridge()
                            ? OwnCall.Receiver.SUPER
                            : OwnCall.Receiver.THIS;
            found.add(new OwnCall(from.entry(), method, kind, List.copyOf(arguments), timing, place(from, call)));
        }
        boolean isEntered = entries.contains(target) && arguments.stream().noneMatch(Origin::leadsToSelf);
        if (!isEntered && (call.later() || operands.stream().anyMatch(Origin::leadsToSelf))) {
            visit(new Visit(from, place(from, call), target, operands, timing));
        }
    }

    /** Other code calls what a nested class overrides, and all that it offers if it is returned. */
    private static Stream<Method> calledFromOutside(Class<?> nested, boolean returned) {
        Set<String> inherited = new HashSet<>();
        Stream.concat(Stream.of(nested.getSuperclass()), Arrays.stream(nested.getInterfaces()))
                .flatMap(supertype -> Stream.of(supertype.getMethods(), supertype.getDeclaredMethods()))
                .flatMap(Arrays::stream)
                .forEach(method -> inherited.add(method.getName()));
        return Arrays.stream(nested.getDeclaredMethods())
                .filter(method -> (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0)
                .filter(method -> returned || inherited.contains(method.getName()));
    }

    /** A field outlives the call whose arguments it was made from. */
    private static Origin withoutArguments(Origin value) {
        if (!(value instanceof Origin.Nested nested)) {
            return value;
        }
        Map<String, Origin> kept = new HashMap<>();
        nested.fields().forEach((name, field) -> {
            if (Origin.leadsToSelf(field)) {
                kept.put(name, withoutArguments(field));
            }
        });
        return new Origin.Nested(nested.type(), kept);
    }

    /** A bridge has no line of its own. */
    private static String place(Visit visit, Call call) {
        if (visit.isBridge()) {
            return visit.calledAt;
        }
        String name = visit.code.getDeclaringClass().getNestHost().getSimpleName();
        return call.line() == 0 ? name : name + ", line " + call.line();
    }
}
