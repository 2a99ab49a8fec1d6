package dev.cdilock.internal.name;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A name template, such as {@code dish:{order.dishId}}, compiled for one method of one bean class. Immutable. */
public final class Template {
    /** The text before each part, and after the last. */
    private final String[] literals;

    private final Part[] parts;

    /** The index of the part that is a collection or array, or -1. */
    private final int many;

    private Template(List<String> literals, List<Part> parts) {
        this.literals = literals.toArray(String[]::new);
        this.parts = parts.toArray(Part[]::new);
        this.many = parts.stream().map(Part::many).toList().indexOf(true);
    }

    /** Returns the template that gives this name, whatever characters it has. */
    public static Template constant(String name) {
        return new Template(List.of(name), List.of());
    }

    /**
     * Compiles a template.
     *
     * @param beanClass decides what the type variables of an inherited method stand for
     * @param settings turns what stands between the braces of a <code>${...}</code> into text, which is not parsed
     * @throws IllegalArgumentException with what is wrong and what to change
     */
    public static Template compile(
            String text, Method method, Class<?> beanClass, NamedBeans beans, UnaryOperator<String> settings) {
        if (text.isBlank()) {
            throw refusal(text, "it is empty; write a name, or leave the value out to get the default name");
        }
        List<String> literals = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            if (text.startsWith("${", at)) {
                int end = text.indexOf('}', at);
                if (end < 0) {
                    throw refusal(text, "a \"${\" is not closed; add \"}\"");
                }
                literal.append(setting(text, text.substring(at + 2, end), settings));
                at = end + 1;
            } else if (text.startsWith("{{", at)) {
                literal.append('{');
                at += 2;
            } else if (text.charAt(at) == '{') {
                int end = text.indexOf('}', at);
                if (end < 0) {
                    throw refusal(text, "a \"{\" is not closed; add \"}\", or write \"{{\" for a literal brace");
                }
                parts.add(part(text, text.substring(at + 1, end), method, beanClass, beans));
                literals.add(literal.toString());
                literal.setLength(0);
                at = end + 1;
            } else {
                literal.append(text.charAt(at++));
            }
        }
        literals.add(literal.toString());
        if (parts.stream().filter(Part::many).count() > 1) {
            throw refusal(text, "it has several collections or arrays; give each a template of its own");
        }
        return new Template(literals, parts);
    }

    /** Returns the template whose names are this one's with some text before them. */
    public Template after(String prefix) {
        List<String> longer = new ArrayList<>(List.of(literals));
        longer.set(0, prefix + literals[0]);
        return new Template(longer, List.of(parts));
    }

    /** Tells whether every call gets the same name. */
    public boolean isConstant() {
        return parts.length == 0;
    }

    /**
     * Returns a call's names: one, or one for each element of a collection or array.
     *
     * @throws IllegalArgumentException naming the part, if it is null, empty or has over 1,000 elements
     * @throws IllegalStateException naming the part, if its bean's scope is not active
     */
    public List<String> expand(@Nullable Object[] arguments) {
        if (many < 0) {
            return List.of(join(0, parts.length, arguments));
        }
        String before = join(0, many, arguments);
        String after = join(many + 1, parts.length, arguments);
        return parts[many].spellEach(arguments).stream()
                .map(element -> before + element + after)
                .toList();
    }

    /** Stands for the value of a part that begins at a parameter. */
    public interface Outliner {
        /** The steps are the properties on the way, with {@code "[]"} for the step to each element. */
        String outline(int parameter, List<String> steps);
    }

    /** Returns the name with a stand-in for each value, so that templates can be compared with no call at hand. */
    public String outline(Outliner outliner) {
        StringBuilder text = new StringBuilder(literals[0]);
        for (int i = 0; i < parts.length; i++) {
            text.append(parts[i].outline(outliner)).append(literals[i + 1]);
        }
        return text.toString();
    }

    /** Joins a range of parts with the literals around them. */
    private String join(int from, int to, @Nullable Object[] arguments) {
        String text = literals[from];
        for (int i = from; i < to; i++) {
            text = text + parts[i].spell(arguments) + literals[i + 1];
        }
        return text;
    }

    private static Part part(String template, String text, Method method, Class<?> beanClass, NamedBeans beans) {
        try {
            return new Part(text, method, beanClass, beans);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("{%s} in \"%s\": %s".formatted(text, template, e.getMessage()), e);
        }
    }

    private static String setting(String template, String text, UnaryOperator<String> settings) {
        try {
            return settings.apply(text);
        } catch (IllegalArgumentException e) {
            throw refusal(template, String.valueOf(e.getMessage()));
        }
    }

    private static IllegalArgumentException refusal(String template, String reason) {
        return new IllegalArgumentException("template \"" + template + "\": " + reason);
    }
}
