package dev.cdilock.internal.config;

import dev.cdilock.LockSettings;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.StreamSupport;

/** Turns the {@code cdilock.*} keys of a source into {@link LockSettings}. */
public final class SettingsReader {
    public static final String FENCE_DATA_SOURCE = "cdilock.fence.data-source";

    private static final List<Setting> SETTINGS = List.of(
            new Setting("cdilock.prefix", (to, key, text) -> to.withPrefix(text)),
            new Setting("cdilock.max-wait", (to, key, text) -> to.withMaxWait(Durations.parse(key, text))),
            new Setting("cdilock.lease", (to, key, text) -> to.withLease(Durations.parse(key, text))),
            new Setting("cdilock.shutdown-wait", (to, key, text) -> to.withShutdownWait(Durations.parse(key, text))),
            new Setting("cdilock.grace", (to, key, text) -> to.withGrace(Durations.parse(key, text))),
            new Setting("cdilock.max-outage-wait", (to, key, text) -> to.withMaxOutageWait(Durations.parse(key, text))),
            new Setting("cdilock.replica-acks", (to, key, text) -> to.withReplicaAcks(number(key, text))),
            new Setting(
                    "cdilock.recovery-window", (to, key, text) -> to.withRecoveryWindow(Durations.parse(key, text))),
            new Setting("cdilock.allow-eviction", (to, key, text) -> to.withAllowEviction(flag(key, text))),
            new Setting("cdilock.strict-recovery", (to, key, text) -> to.withStrictRecovery(flag(key, text))),
            new Setting("cdilock.background-release", (to, key, text) -> to.withBackgroundRelease(flag(key, text))),
            new Setting("cdilock.max-waiters", (to, key, text) -> to.withMaxWaiters(number(key, text))),
            new Setting("cdilock.node-name", (to, key, text) -> to.withNodeName(text)),
            new Setting("cdilock.readiness", (to, key, text) -> to.withReadiness(flag(key, text))),
            new Setting("cdilock.guards-database", (to, key, text) -> to.withGuardsDatabase(flag(key, text))),
            new Setting(FENCE_DATA_SOURCE, (to, key, text) -> to.withFenceDataSource(text)),
            new Setting("cdilock.redis.nodes", (to, key, text) -> to.withRedisNodes(text)),
            new Setting("cdilock.redis.tls", (to, key, text) -> to.withRedisTls(flag(key, text))),
            new Setting("cdilock.redis.ca-file", (to, key, text) -> to.withRedisCaFile(path(key, text))),
            new Setting("cdilock.redis.username", (to, key, text) -> to.withRedisUsername(text)),
            new Setting("cdilock.redis.password", (to, key, text) -> to.withRedisPassword(text)),
            new Setting("cdilock.redis.password-file", (to, key, text) -> to.withRedisPasswordFile(path(key, text))),
            new Setting("cdilock.redis.sentinel.master", (to, key, text) -> to.withRedisSentinelMaster(text)),
            new Setting("cdilock.redis.sentinel.username", (to, key, text) -> to.withRedisSentinelUsername(text)),
            new Setting("cdilock.redis.sentinel.password", (to, key, text) -> to.withRedisSentinelPassword(text)),
            new Setting(
                    "cdilock.redis.sentinel.password-file",
                    (to, key, text) -> to.withRedisSentinelPasswordFile(path(key, text))),
            new Setting("cdilock.redis.url", (to, key, text) -> to.withRedisUrl(text)));

    private final SettingSource source;

    public SettingsReader(SettingSource source) {
        this.source = source;
    }

    /** Returns the settings, or throws an {@link IllegalArgumentException} that lists every bad one. */
    public LockSettings read() {
        LockSettings settings = LockSettings.defaults();
        List<String> problems = new ArrayList<>();
        for (Setting setting : SETTINGS) {
            String text = source.get(setting.key()).orElse(null);
            try {
                settings = text == null ? settings : setting.change().apply(settings, setting.key(), text);
            } catch (IllegalArgumentException e) {
                problems.add(e.getMessage());
            }
        }
        if (!problems.isEmpty()) {
            throw new IllegalArgumentException(String.join("\n", problems));
        }
        return settings;
    }

    /** Returns the names of all settings. */
    public static List<String> knownKeys() {
        return SETTINGS.stream().map(Setting::key).toList();
    }

    /** Returns the names of the settings that have a value. */
    public List<String> presentKeys() {
        return knownKeys().stream().filter(key -> source.get(key).isPresent()).toList();
    }

    /** Throws if a key would be passed over, since the default that took its place might not be safe. */
    public void requireKeysToCount() {
        List<String> problems = new ArrayList<>();
        unknownKeys()
                .forEach(key ->
                        problems.add(key + " is not a setting; correct or remove it. There are: " + knownKeys()));
        unexpandedKeys()
                .forEach(key -> problems.add(key + " refers to a ${...} that has no value; set that, or give the"
                        + " expression a default, as in ${NAME:}"));
        if (!problems.isEmpty()) {
            throw new IllegalArgumentException(String.join("\n", problems));
        }
    }

    /** Returns the settings that count as not set, because they refer to a value that is missing. */
    List<String> unexpandedKeys() {
        return knownKeys().stream().filter(source::isUnexpanded).toList();
    }

    /** Returns the keys that look like this library's, have a value, and have no effect. */
    List<String> unknownKeys() {
        // A source lists the variable CDILOCK_MAX_WAIT under that name, or as cdilock.max.wait.
        List<String> effective =
                presentKeys().stream().map(SettingsReader::dotted).toList();
        return StreamSupport.stream(source.keys().spliterator(), false)
                .filter(key ->
                        dotted(key).startsWith("cdilock.") && !dotted(key).startsWith("cdilock.testkit."))
                .filter(key -> !knownKeys().contains(key) && !effective.contains(dotted(key)))
                .filter(key -> source.get(key).isPresent() && !isServiceLink(key))
                .sorted()
                .toList();
    }

    /** Kubernetes gives each pod such variables for a service that is named, say, {@code cdilock-redis}. */
    private boolean isServiceLink(String key) {
        return dotted(key).matches(".*\\.(service\\.(host|port.*)|port\\.[0-9]+\\..*)")
                || (dotted(key).endsWith(".port") && source.get(key).orElse("").contains("://"));
    }

    private static String dotted(String key) {
        return key.toLowerCase(Locale.ROOT).replace('_', '.').replace('-', '.');
    }

    private static int number(String key, String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("%s \"%s\" is not a whole number".formatted(key, text), e);
        }
    }

    private static Path path(String key, String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException("%s is not a path: %s".formatted(key, e.getReason()), e);
        }
    }

    /** Reads a flag as people write one, or throws an {@link IllegalArgumentException} that names the key. */
    public static boolean flag(String key, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "y", "on", "1" -> true;
            case "false", "no", "n", "off", "0" -> false;
            default -> throw new IllegalArgumentException("%s \"%s\" is not true or false".formatted(key, text));
        };
    }

    private record Setting(String key, Change change) {}

    private interface Change {
        LockSettings apply(LockSettings to, String key, String text);
    }
}
