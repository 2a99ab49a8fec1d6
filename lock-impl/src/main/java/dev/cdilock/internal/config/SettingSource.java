package dev.cdilock.internal.config;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Where settings are written.
 *
 * @param keys the keys that it can list, of this library or not
 * @param values looks up any key
 * @param written the same, with no expression expanded
 */
public record SettingSource(
        Iterable<String> keys, Function<String, Optional<String>> values, Function<String, Optional<String>> written) {
    /** A file's byte order mark sticks to its first key, read as UTF-8 or as Latin-1. */
    private static final List<String> KEY_STARTS = List.of("", "\uFEFF", "\u00EF\u00BB\u00BF");

    private static final List<String> QUOTES = List.of("\"\"", "''", "\u201C\u201D");

    private static final Pattern EXPRESSION_WITH_NO_DEFAULT = Pattern.compile("\\$\\{[^:}]*}");

    /** For a source that has no expressions. */
    public SettingSource(Iterable<String> keys, Function<String, Optional<String>> values) {
        this(keys, values, values);
    }

    /** Returns the application's MicroProfile Config or, without it, the system properties and the environment. */
    public static SettingSource ofContainer() {
        return (OptionalApi.isPresent("org.eclipse.microprofile.config.Config")
                        ? MicroProfileSource.find()
                        : Optional.<SettingSource>empty())
                .orElseGet(() -> of(System.getProperties(), System.getenv()));
    }

    static SettingSource of(Properties properties) {
        return of(properties, Map.of());
    }

    /** A property wins over a variable. */
    public static SettingSource of(Properties properties, Map<String, String> environment) {
        return new SettingSource(
                Stream.concat(properties.stringPropertyNames().stream(), environment.keySet().stream())
                        .toList(),
                key -> Optional.ofNullable(properties.getProperty(key))
                        .or(() -> Optional.ofNullable(environment.get(asVariable(key)))));
    }

    /** Spells a key as MicroProfile Config does for the environment: {@code CDILOCK_MAX_WAIT}. */
    public static String asVariable(String key) {
        return key.replaceAll("[^A-Za-z0-9]", "_").toUpperCase(Locale.ROOT);
    }

    /**
     * Returns the value without the spaces and the one pair of quotes around it, which properties files and Docker's
     * environment files leave in place. A blank value is no value, as in MicroProfile Config.
     */
    Optional<String> get(String key) {
        return KEY_STARTS.stream()
                .flatMap(start -> values.apply(start + key).stream())
                .findFirst()
                .map(value -> unquoted(
                        value.replaceAll("\\A[\\h\\s]+|[\\h\\s]+\\z", "").strip()))
                .filter(value -> !value.isBlank());
    }

    /** MicroProfile Config takes an expression that it cannot expand for no value, and says nothing. */
    boolean isUnexpanded(String key) {
        return get(key).isEmpty()
                && written.apply(key)
                        .filter(EXPRESSION_WITH_NO_DEFAULT.asPredicate())
                        .isPresent();
    }

    private static String unquoted(String value) {
        int last = value.length() - 1;
        boolean isQuoted = last > 0 && QUOTES.contains("" + value.charAt(0) + value.charAt(last));
        return isQuoted ? value.substring(1, last) : value;
    }
}
