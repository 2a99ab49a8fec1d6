package dev.cdilock.internal.name;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises Spring's ways to name an argument. In a template they would be plain text: one lock for all arguments. */
public final class SpringSyntax {
    /** The groups are a position, as in {@code #p0} and {@code #root.args[0]}, or else a variable; and the path. */
    private static final Pattern REFERENCE = Pattern.compile(
            "#(?:(?:root\\.args\\[|[ap])([0-9]{1,3})\\b]?|(\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+))([.\\w()]*)");

    private static final Pattern GETTER = Pattern.compile("(?<=\\.)(?:get|is)(\\p{Lu})(?=\\w*\\(\\))");

    private SpringSyntax() {}

    /** Returns the template that was probably meant, if this one names an argument as Spring does. */
    public static Optional<String> meant(String template, Method method) {
        String meant = REFERENCE
                .matcher(template)
                .replaceAll(reference -> Matcher.quoteReplacement(parameter(reference, template, method)
                        .map(parameter -> "{" + parameter + asProperties(reference.group(3)) + "}")
                        .orElse(reference.group())));
        return meant.equals(template) ? Optional.empty() : Optional.of(meant.replaceAll("'|\\s*\\+\\s*", ""));
    }

    private static String asProperties(String path) {
        return GETTER.matcher(path)
                .replaceAll(getter -> getter.group(1).toLowerCase(Locale.ROOT))
                .replaceAll("\\.toString\\(\\)|\\(\\)", "");
    }

    private static Optional<String> parameter(MatchResult reference, String template, Method method) {
        Parameter[] parameters = method.getParameters();
        String variable = reference.group(2);
        if (variable == null) {
            return Optional.of(reference.group(1)).filter(position -> Integer.parseInt(position) < parameters.length);
        }
        boolean followsWord =
                reference.start() > 0 && Character.isJavaIdentifierPart(template.charAt(reference.start() - 1));
        // "com.shop.Orders#order" is how a default name is kept through a renaming.
        if (parameters.length == 0 || (followsWord && variable.equals(method.getName()))) {
            return Optional.empty();
        }
        if (Arrays.stream(parameters).map(Parameter::getName).anyMatch(variable::equals)) {
            return Optional.of(variable);
        }
        return parameters[0].isNamePresent() || followsWord
                ? Optional.empty()
                : Optional.of(parameters.length == 1 ? "0" : variable);
    }
}
