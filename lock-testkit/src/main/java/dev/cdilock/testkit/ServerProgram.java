package dev.cdilock.testkit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import redis.embedded.core.ExecutableProvider;

/** Chooses the program that a server runs. */
final class ServerProgram {
    static final String PROPERTY = "cdilock.testkit.server";

    private static @Nullable String embedded;

    private ServerProgram() {}

    static String find() {
        return find(System.getProperty(PROPERTY, ""), System.getenv().getOrDefault("PATH", ""));
    }

    static String find(String configured, String searchPath) {
        if (!configured.isBlank()) {
            return configured.strip();
        }
        return Arrays.stream(searchPath.split(File.pathSeparator))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> new File(folder, "redis-server"))
                .filter(file -> file.isFile() && file.canExecute())
                .map(File::getAbsolutePath)
                .findFirst()
                .orElseGet(ServerProgram::embedded);
    }

    private static synchronized String embedded() {
        if (embedded == null) {
            try {
                embedded = ExecutableProvider.newJarResourceProvider().get().getAbsolutePath();
            } catch (IOException e) {
                throw new UncheckedIOException(
                        "redis-server is not on the PATH and the embedded one could not be unpacked:"
                                + " install Redis, or name its program with -D" + PROPERTY,
                        e);
            }
        }
        return embedded;
    }
}
