package dev.cdilock.bench;

import dev.cdilock.Locks;
import dev.cdilock.redis.RedisLocks;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The last release's jars, as {@code ./build-release} leaves them. A JVM runs the release with them on its class path
 * in place of the current ones, so both sides of the comparison run the same harness and the same Jedis.
 */
final class Release {
    private static final String IMPLEMENTATION = "lock-impl.jar";

    private Release() {}

    static String inPlaceOfTheCurrentCode(Path folder, String classPath) {
        List<Path> current = List.of(locationOf(Locks.class), locationOf(RedisLocks.class));
        return Stream.concat(
                        Stream.of(folder.resolve("lock-api.jar"), folder.resolve(IMPLEMENTATION)),
                        Stream.of(classPath.split(File.pathSeparator))
                                .map(Path::of)
                                .filter(entry -> !current.contains(entry.toAbsolutePath())))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    static boolean isBuiltIn(Path folder) {
        return Files.exists(folder.resolve("commit"));
    }

    /** Tells whether this JVM runs the release. The current code's jar has a version in its name. */
    static boolean isRunning() {
        return locationOf(RedisLocks.class).endsWith(IMPLEMENTATION);
    }

    private static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
