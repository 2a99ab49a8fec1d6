package dev.cdilock.internal.name;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What stands between braces in a template: a parameter or a named bean, and a path from it to one value, or to many. */
final class Part {
    private static final int MOST_ELEMENTS = 1_000;
    private static final String ELEMENT = "has an element that ";

    private final String description;
    private final String text;
    private final int parameter;
    private final NamedBeans.@Nullable Named bean;
    private final Route route;

    /** Resolves the text against the declared types, or throws an {@link IllegalArgumentException} with the fix. */
    Part(String text, Method method, Class<?> beanClass, NamedBeans beans) {
        description = "{%s} in the lock name of %s#%s".formatted(text, beanClass.getName(), method.getName());
        this.text = text.strip();
        Start start = Start.of(this.text, method, DeclaredType.of(beanClass), beans);
        parameter = start.parameter();
        bean = start.bean();
        route = firstRoute(start);
        if (bean != null
                && !route.steps().isEmpty()
                && route.steps().get(0).property().isField()) {
            throw new IllegalArgumentException(
                    "a container may put a proxy before a bean, and a proxy's fields are not the bean's; add a getter");
        }
    }

    boolean many() {
        return route.inElement() != null;
    }

    String outline(Template.Outliner outliner) {
        if (bean != null) {
            return "{" + text + "}";
        }
        List<String> steps = new ArrayList<>();
        route.steps().forEach(step -> steps.add(step.property().name()));
        if (route.inElement() != null) {
            steps.add("[]");
            route.inElement().forEach(step -> steps.add(step.property().name()));
        }
        return outliner.outline(parameter, steps);
    }

    String spell(@Nullable Object[] arguments) {
        return bean == null ? one(arguments[parameter]) : bean.read(description, this::one);
    }

    List<String> spellEach(@Nullable Object[] arguments) {
        return bean == null ? each(arguments[parameter]) : bean.read(description, this::each);
    }

    private String one(@Nullable Object start) {
        return spelling(follow(route.steps(), start, ""), "");
    }

    private List<String> each(@Nullable Object start) {
        Object value = follow(route.steps(), start, "");
        int size = value instanceof Collection<?> collection ? collection.size() : Array.getLength(value);
        if (size > MOST_ELEMENTS) {
            throw refusal("has " + size + " elements, and one call can lock at most 1,000 names");
        }
        Object elements = value instanceof Collection<?> collection ? collection.toArray() : value;
        List<Route.Step> steps = Objects.requireNonNull(route.inElement());
        List<String> spellings = new ArrayList<>(size);
        for (int i = 0; i < Array.getLength(elements); i++) {
            spellings.add(spelling(follow(steps, Array.get(elements, i), ELEMENT), ELEMENT));
        }
        if (spellings.isEmpty()) {
            throw refusal("is empty, so there is nothing to lock");
        }
        return spellings;
    }

    private Object follow(List<Route.Step> steps, @Nullable Object start, String subject) {
        Object value = start;
        for (Route.Step step : steps) {
            if (value == null) {
                throw refusal(subject
                        + (step.written()
                                ? "meets null before \"" + step.property().name() + "\""
                                : "is null"));
            }
            requireType(value, step.owner(), subject);
            value = step.property().read(value);
        }
        if (value == null) {
            throw refusal(subject + "is null");
        }
        return value;
    }

    private String spelling(Object value, String subject) {
        requireType(value, route.valueType(), subject);
        return Spelling.of(value);
    }

    /** An unchecked cast, or a JSON binder, can put a Double in a {@code List<Long>}. */
    private void requireType(Object value, Class<?> declared, String subject) {
        if (!declared.isInstance(value)) {
            throw refusal("%sis a %s, not the declared %s"
                    .formatted(subject, value.getClass().getName(), declared.getName()));
        }
    }

    private IllegalArgumentException refusal(String reason) {
        return new IllegalArgumentException(description + " " + reason);
    }

    private static Route firstRoute(Start start) {
        List<IllegalArgumentException> refusals = new ArrayList<>();
        for (DeclaredType type : start.types()) {
            try {
                return Route.of(type, start.steps());
            } catch (IllegalArgumentException e) {
                refusals.add(e);
            }
        }
        throw refusals.get(0);
    }
}
