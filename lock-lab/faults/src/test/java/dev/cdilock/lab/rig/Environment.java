package dev.cdilock.lab.rig;

import java.nio.file.Files;
import java.nio.file.Path;

/** What the wide profile needs from the machine. */
public final class Environment {
    private Environment() {}

    public static Path path(String variable, String what) {
        String value = System.getenv().getOrDefault(variable, "").strip();
        if (value.isEmpty() || !Files.exists(Path.of(value))) {
            throw new IllegalStateException(
                    "Set the environment variable %s to the path of %s; it is \"%s\"".formatted(variable, what, value));
        }
        return Path.of(value);
    }
}
