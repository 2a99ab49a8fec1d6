package dev.cdilock.lab.once.node;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;

/**
 * What a node is told. It travels in the environment, since the database's URL has a password.
 *
 * @param effects a JDBC URL, or with no database the file of the counters
 */
public record Launch(Mode mode, String redisUrl, Duration lease, String effects) {
    public Map<String, String> toEnvironment() {
        return Map.of(
                "ONCE_MODE",
                mode.name(),
                "ONCE_REDIS",
                redisUrl,
                "ONCE_LEASE",
                lease.toString(),
                "ONCE_EFFECTS",
                effects);
    }

    static Launch fromEnvironment() {
        return new Launch(
                Mode.valueOf(variable("ONCE_MODE")),
                variable("ONCE_REDIS"),
                Duration.parse(variable("ONCE_LEASE")),
                variable("ONCE_EFFECTS"));
    }

    Path counters() {
        return Path.of(effects);
    }

    private static String variable(String name) {
        return Objects.requireNonNull(System.getenv(name), name);
    }
}
