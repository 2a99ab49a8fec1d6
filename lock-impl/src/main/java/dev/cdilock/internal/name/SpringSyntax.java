package dev.cdilock.internal.name;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises Spring's ways to name an argument, such as {@code #id}, {@code room:#p0} and {@code 'room:' + #id}. In a
 * template they would be plain text, and give one lock for all arguments.
 */
public final class SpringSyntax {
    private static final String WORD = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+";

    /** The groups are a position in {@code root.args}, or else a variable; and the path. */
    private static final Pattern REFERENCE =
            Pattern.compile("#(?:root\\.args\\[([0-9]{1,3})]|(" + WORD + "))((?:\\." + WORD + "(?:\\(\\))?)*+)");

    private static final Pattern POSITION = Pattern.compile("[ap]([0-9]{1,3})");
    private static final Pattern GETTER = Pattern.compile("\\.(?:get|is)(\\p{Lu})([^.(]*)\\(\\)");
    private static final String TERM = "'[^']*'|[#@][^\\s+']+";
    private static final Pattern TERMS = Pattern.compile(TERM);
    private static final Pattern CONCATENATION =
            Pattern.compile("\\s*(?:" + TERM + ")(?:\\s*\\+\\s*(?:" + TERM + "))++\\s*");

    private final Method method;

    private SpringSyntax(Method method) {
        this.method = method;
    }

    /** Returns the template that was probably meant, if this one names an argument as Spring does. */
    public static Optional<String> meant(String template, Method method) {
        SpringSyntax syntax = new SpringSyntax(method);
        if (syntax.withParts(template).equals(template)) {
            return Optional.empty();
        }
        if (!CONCATENATION.matcher(template).matches()) {
            return Optional.of(syntax.withParts(template));
        }
        StringBuilder joined = new StringBuilder();
        TERMS.matcher(template).results().forEach(term -> joined.append(syntax.term(term.group())));
        return Optional.of(joined.toString());
    }

    private String term(String term) {
        return switch (term.charAt(0)) {
            case '\'' -> term.substring(1, term.length() - 1);
            case '@' -> "{" + asProperties(term) + "}";
            default -> withParts(term);
        };
    }

    private String withParts(String text) {
        return REFERENCE
                .matcher(text)
                .replaceAll(reference -> Matcher.quoteReplacement(parameter(reference, text)
                        .map(parameter -> "{" + parameter + asProperties(reference.group(3)) + "}")
                        .orElse(reference.group())));
    }

    private Optional<String> parameter(MatchResult reference, String text) {
        if (reference.group(1) != null) {
            return position(reference.group(1));
        }
        String variable = reference.group(2);
        boolean followsWord =
                reference.start() > 0 && Character.isJavaIdentifierPart(text.charAt(reference.start() - 1));
        Parameter[] parameters = method.getParameters();
        // "com.shop.Orders#order" is how a default name is kept through a renaming.
        if (parameters.length == 0 || (followsWord && variable.equals(method.getName()))) {
            return Optional.empty();
        }
        if (Arrays.stream(parameters).map(Parameter::getName).anyMatch(variable::equals)) {
            return Optional.of(variable);
        }
        Matcher position = POSITION.matcher(variable);
        if (position.matches()) {
            return position(position.group(1));
        }
        if (parameters[0].isNamePresent() || followsWord) {
            return Optional.empty();
        }
        return Optional.of(parameters.length == 1 ? "0" : variable);
    }

    private Optional<String> position(String digits) {
        return Optional.of(digits).filter(given -> Integer.parseInt(given) < method.getParameterCount());
    }

    private static String asProperties(String path) {
        return GETTER.matcher(path)
                .replaceAll(getter -> Matcher.quoteReplacement(
                        "." + Character.toLowerCase(getter.group(1).charAt(0)) + getter.group(2)))
                .replace(".toString()", "")
                .replace("()", "");
    }
}
