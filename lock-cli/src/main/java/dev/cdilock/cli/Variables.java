package dev.cdilock.cli;

import dev.cdilock.internal.config.SettingSource;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The library's variables as an application sees them, after MicroProfile Config has expanded their expressions. */
final class Variables {
    private static final Pattern EXPRESSION = Pattern.compile("\\\\\\$\\{|\\$\\{([^:{}]*)(?::([^{}]*))?}");

    private Variables() {}

    static Map<String, String> expanded(Map<String, String> environment) {
        Map<String, String> expanded = new HashMap<>(environment);
        expanded.replaceAll((name, value) -> name.startsWith("CDILOCK_")
                ? EXPRESSION
                        .matcher(value)
                        .replaceAll(found -> Matcher.quoteReplacement(valueOf(found, name, environment)))
                : value);
        return expanded;
    }

    /** The message leaves the expression out, since it may be part of a password. */
    private static String valueOf(MatchResult expression, String variable, Map<String, String> environment) {
        String key = expression.group(1);
        if (key == null) {
            return "${";
        }
        String asVariable = SettingSource.asVariable(key);
        String value = environment.getOrDefault(key, environment.getOrDefault(asVariable, expression.group(2)));
        if (value == null) {
            throw new BadInput(
                    variable + " refers to a variable that is not set. Set that, or write \\${ for a plain ${");
        }
        return value;
    }
}
