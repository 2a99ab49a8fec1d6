package dev.cdilock.bench;

import static dev.cdilock.lab.support.ClassPath.locationOf;

import dev.cdilock.Locks;
import dev.cdilock.lab.support.ClassPath;
import dev.cdilock.redis.RedisLocks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The last release's jars, as {@code ./build-release} leaves them. A JVM runs the release with them on its class path
 * in place of the current ones, so both sides of the comparison run the same harness and the same Jedis.
 */
final class Release {
    private static final String IMPLEMENTATION = "lock-impl.jar";

    private Release() {}

    static List<Path> inPlaceOfTheCurrentCode(Path folder) {
        return ClassPath.replacing(
                List.of(locationOf(Locks.class), locationOf(RedisLocks.class)),
                List.of(folder.resolve("lock-api.jar"), folder.resolve(IMPLEMENTATION)));
    }

    static boolean isBuiltIn(Path folder) {
        return Files.exists(folder.resolve("commit"));
    }

    /** Tells whether this JVM runs the release. The current code's jar has a version in its name. */
    static boolean isRunning() {
        return locationOf(RedisLocks.class).endsWith(IMPLEMENTATION);
    }
}
