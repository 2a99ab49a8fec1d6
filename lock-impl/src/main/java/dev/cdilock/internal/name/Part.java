package dev.cdilock.internal.name;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What stands between braces in a template: a parameter and a path from it to one value, or to many. */
final class Part {
    private static final int MOST_ELEMENTS = 1_000;
    private static final Pattern POSITION = Pattern.compile("[0-9]{1,3}");
    private static final Pattern IDENTIFIER =
            Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");

    private final String description;
    private final int parameter;
    private final Property[] path;
    private final Class<?> valueType;
    private final boolean many;

    /** Resolves the text against the declared types, or throws an {@link IllegalArgumentException} with the fix. */
    Part(String text, Method method, DeclaredType bean) {
        description =
                "{%s} in the lock name of %s#%s".formatted(text, bean.raw().getName(), method.getName());
        List<String> steps = List.of(text.strip().split("\\.", -1));
        parameter = parameterIndex(steps.get(0), method);
        DeclaredType type = bean.resolve(method.getGenericParameterTypes()[parameter]);
        path = new Property[steps.size() - 1];
        for (int i = 0; i < path.length; i++) {
            path[i] = step(type, steps.get(i + 1));
            type = path[i].type();
        }
        DeclaredType element = type.element();
        many = element != null;
        valueType = Spelling.boxed((element != null ? element : type).raw());
        if (type.raw() == byte[].class || type.raw() == char[].class) {
            throw new IllegalArgumentException("a %s would give a lock for each element; pass it as a String"
                    .formatted(type.raw().getTypeName()));
        }
        if (!Spelling.existsFor(valueType)) {
            throw new IllegalArgumentException("%s has no single spelling on every node; name a property that is %s"
                    .formatted(valueType.getTypeName(), Spelling.CHOICES));
        }
    }

    boolean many() {
        return many;
    }

    String spell(@Nullable Object[] arguments) {
        return spelling(value(arguments), "is");
    }

    List<String> spellEach(@Nullable Object[] arguments) {
        Object value = value(arguments);
        int size = value instanceof Collection<?> collection ? collection.size() : Array.getLength(value);
        if (size > MOST_ELEMENTS) {
            throw refusal("has " + size + " elements, and one call can lock at most 1,000 names");
        }
        Object elements = value instanceof Collection<?> collection ? collection.toArray() : value;
        List<String> spellings = new ArrayList<>(size);
        for (int i = 0; i < Array.getLength(elements); i++) {
            spellings.add(spelling(Array.get(elements, i), "has an element that is"));
        }
        if (spellings.isEmpty()) {
            throw refusal("is empty, so there is nothing to lock");
        }
        return spellings;
    }

    private Object value(@Nullable Object[] arguments) {
        Object value = arguments[parameter];
        for (Property property : path) {
            if (value == null) {
                throw refusal("meets null before \"" + property.name() + "\"");
            }
            value = property.read(value);
        }
        if (value == null) {
            throw refusal("is null");
        }
        return value;
    }

    private String spelling(@Nullable Object value, String subject) {
        if (value == null) {
            throw refusal(subject + " null");
        }
        // An unchecked cast, or a JSON binder, can put a Double in a List<Long>.
        if (!valueType.isInstance(value)) {
            throw refusal("%s a %s, not the declared %s"
                    .formatted(subject, value.getClass().getName(), valueType.getName()));
        }
        return Spelling.of(value);
    }

    private IllegalArgumentException refusal(String reason) {
        return new IllegalArgumentException(description + " " + reason);
    }

    private static Property step(DeclaredType owner, String name) {
        if (!IDENTIFIER.matcher(name).matches()) {
            throw new IllegalArgumentException("\"" + name + "\" is not a property name; write a path like {order.id}");
        }
        if (owner.element() != null) {
            throw new IllegalArgumentException(
                    "a path cannot go on through a collection or array; add a getter that returns the values to lock");
        }
        return Property.of(owner, name);
    }

    private static int parameterIndex(String name, Method method) {
        Parameter[] parameters = method.getParameters();
        if (parameters.length == 0) {
            throw new IllegalArgumentException("the method has no parameters; remove the part");
        }
        if (POSITION.matcher(name).matches()) {
            int position = Integer.parseInt(name);
            if (position >= parameters.length) {
                throw new IllegalArgumentException(
                        "there is no such parameter; positions go from 0 to " + (parameters.length - 1));
            }
            return position;
        }
        if (!parameters[0].isNamePresent()) {
            throw new IllegalArgumentException(
                    "the class has no parameter names; compile it with -parameters, or use a position such as {0}");
        }
        List<String> names = Arrays.stream(parameters).map(Parameter::getName).toList();
        if (!names.contains(name)) {
            throw new IllegalArgumentException("there is no parameter \"" + name + "\"; use one of " + names);
        }
        return names.indexOf(name);
    }
}
