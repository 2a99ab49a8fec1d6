package dev.cdilock.internal.config;

import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;

/**
 * Where settings are written.
 *
 * @param keys the keys that it can list, of this library or not
 * @param values looks up any key
 */
public record SettingSource(Iterable<String> keys, Function<String, Optional<String>> values) {
    /** Returns the application's MicroProfile Config or, in a container without it, the system properties. */
    public static SettingSource ofContainer() {
        return (OptionalApi.isPresent("org.eclipse.microprofile.config.Config")
                        ? MicroProfileSource.find()
                        : Optional.<SettingSource>empty())
                .orElseGet(() -> of(System.getProperties()));
    }

    static SettingSource of(Properties properties) {
        return new SettingSource(
                properties.stringPropertyNames(), key -> Optional.ofNullable(properties.getProperty(key)));
    }

    /** Returns the value without the spaces around it. A blank value is no value, as in MicroProfile Config. */
    Optional<String> get(String key) {
        return values.apply(key).map(String::strip).filter(value -> !value.isEmpty());
    }
}
