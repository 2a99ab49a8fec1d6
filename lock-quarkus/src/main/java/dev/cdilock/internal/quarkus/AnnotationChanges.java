package dev.cdilock.internal.quarkus;

import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.plan.InheritsLock;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The places where an extension has added, changed or removed {@code @Locked}. Reflection does not show that.
 *
 * @param byPlace the annotation's members, by a class's name or a {@link #placeOf method's place}. They always include
 *     {@code value}, as a list. No members at all means that it was removed.
 */
public record AnnotationChanges(Map<String, Map<String, Object>> byPlace) {
    /** The only member of a method that was given {@link InheritsLock}. */
    public static final String INHERITS = "inherits";

    public static String placeOf(Method method) {
        return placeOf(
                method.getDeclaringClass().getName(),
                method.getName(),
                Stream.of(method.getParameterTypes()).map(Class::getName).toList());
    }

    public static String placeOf(String declaringClass, String method, List<String> parameterClasses) {
        return declaringClass + "#" + method + parameterClasses;
    }

    Collection<Annotation> apply(String place, Annotation[] written) {
        List<Annotation> annotations = new ArrayList<>(List.of(written));
        Map<String, Object> members = byPlace.get(place);
        if (members != null) {
            annotations.removeIf(Locked.class::isInstance);
            if (members.get("value") instanceof List<?> templates) {
                annotations.add(literal(templates, members));
            } else if (members.containsKey(INHERITS)) {
                annotations.add(new InheritsLock.Literal());
            }
        }
        return annotations;
    }

    private static Locked literal(List<?> templates, Map<String, Object> members) {
        Locked literal = Locked.Literal.of(templates.toArray(new String[0]));
        for (Map.Entry<String, Object> member : members.entrySet()) {
            if (!member.getKey().equals("value")) {
                literal = with(literal, member.getKey(), member.getValue());
            }
        }
        return literal;
    }

    /** By name, so that a new member needs no line here. */
    private static Locked with(Locked literal, String member, Object value) {
        String name = "with" + member.substring(0, 1).toUpperCase(Locale.ROOT) + member.substring(1);
        try {
            Method with = Locked.Literal.class.getMethod(
                    name, Locked.class.getMethod(member).getReturnType());
            return (Locked) with.invoke(literal, value);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("An extension gives @Locked the bad member " + member + "=" + value, e);
        }
    }
}
