package dev.cdilock.internal.bytecode;

import java.lang.reflect.Executable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The origins of the values in one body, given those of its operands. */
final class Origins {
    private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu})(.*)");
    private static final Pattern BOXING = Pattern.compile("java\\.lang\\.\\w+\\.valueOf\\([ZCBSIJ]\\).*");
    private static final Set<String> SAME_VALUE = Set.of(
            "booleanValue", "charValue", "byteValue", "shortValue", "intValue", "longValue", "toString", "clone");

    /** Each gives some of the elements of its receiver, or of its first argument, and no others. */
    private static final Set<String> SAME_ELEMENTS =
            Set.of("iterator", "stream", "parallelStream", "filter", "sorted", "distinct", "limit", "skip", "toList");

    private static final Set<String> ONE_ELEMENT = Set.of("next", "get", "getFirst", "getLast");
    private static final Set<String> FOR_EACH_ELEMENT =
            Set.of("forEach", "forEachOrdered", "map", "mapToInt", "mapToLong", "filter", "allMatch", "anyMatch");

    private final ClassCode code;
    private final Body body;
    private final List<Origin> operands;
    private final Map<String, Origin> ownFields;

    /** The map has what the fields of the object itself are known to hold. */
    Origins(ClassCode code, Body body, List<Origin> operands, Map<String, Origin> ownFields) {
        this.code = code;
        this.body = body;
        this.operands = operands;
        this.ownFields = ownFields;
    }

    Origin of(Value value) {
        if (value instanceof Value.Operand operand) {
            return operand.index() < operands.size() ? operands.get(operand.index()) : Origin.UNKNOWN;
        }
        if (value instanceof Value.Constant constant) {
            return new Origin.Constant(constant.value());
        }
        if (value instanceof Value.Element element) {
            return step(of(element.array()), Origin.ELEMENT);
        }
        if (value instanceof Value.Field field) {
            Origin holder = of(field.holder());
            if (holder instanceof Origin.Nested nested) {
                return nested.fields().getOrDefault(field.name(), Origin.UNKNOWN);
            }
            return holder.equals(Origin.SELF)
                    ? ownFields.getOrDefault(field.name(), Origin.UNKNOWN)
                    : step(holder, field.name());
        }
        return value instanceof Value.Result result
                ? body.callAt(result).map(this::resultOf).orElse(Origin.UNKNOWN)
                : Origin.UNKNOWN;
    }

    /** Returns what a lambda gets after the values that it has captured: known only in a loop over elements. */
    Origin firstArgumentOf(Call lambda) {
        return body.calls().stream()
                .filter(call -> FOR_EACH_ELEMENT.contains(call.name())
                        && call.operand(1).equals(lambda.result()))
                .findFirst()
                .map(loop -> step(of(loop.operand(0)), Origin.ELEMENT))
                .orElse(Origin.UNKNOWN);
    }

    private Origin resultOf(Call call) {
        if (call.later()) {
            return Origin.UNKNOWN;
        }
        if (call.kind() == Call.Kind.CONSTRUCTOR) {
            return code.target(call, Object.class)
                    .map(constructor -> made(constructor, call))
                    .orElse(Origin.UNKNOWN);
        }
        Origin first = of(call.operand(0));
        if (keepsValue(call)) {
            return Origin.leadsToSelf(first) && call.kind() != Call.Kind.STATIC ? Origin.UNKNOWN : first;
        }
        if (call.owner().startsWith("java.util.") && ONE_ELEMENT.contains(call.name())) {
            return step(first, Origin.ELEMENT);
        }
        if (call.kind() == Call.Kind.STATIC || call.operands().size() > 1) {
            return Origin.UNKNOWN;
        }
        Matcher getter = GETTER.matcher(call.name());
        return step(
                first,
                getter.matches() ? Character.toLowerCase(getter.group(1).charAt(0)) + getter.group(2) : call.name());
    }

    private static boolean keepsValue(Call call) {
        return SAME_VALUE.contains(call.name())
                || BOXING.matcher(call.owner() + "." + call.name() + call.descriptor())
                        .matches()
                || (call.owner().startsWith("java.util.")
                        && (SAME_ELEMENTS.contains(call.name()) || call.name().equals("requireNonNull")));
    }

    private Origin made(Executable constructor, Call call) {
        List<Origin> given = call.operands().stream()
                .map(operand -> operand.equals(call.result()) ? Origin.UNKNOWN : of(operand))
                .toList();
        Map<String, Origin> fields = new HashMap<>();
        for (Body.Store store : code.bodyOf(constructor).stores()) {
            if (store.field().holder().equals(Value.THIS) && store.value() instanceof Value.Operand operand) {
                fields.put(store.field().name(), given.get(operand.index()));
            }
        }
        return new Origin.Nested(constructor.getDeclaringClass(), Map.copyOf(fields));
    }

    private static Origin step(Origin from, String step) {
        return from instanceof Origin.Argument argument ? argument.then(List.of(step)) : Origin.UNKNOWN;
    }
}
