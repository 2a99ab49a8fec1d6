package dev.cdilock.lab.release;

import dev.cdilock.Locks;
import dev.cdilock.lab.support.ClassPath;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The project, built: as it is now, or as it was {@linkplain Release released}.
 *
 * @param root the folder of the root pom
 * @param libraries the jars or class folders of lock-api, lock-impl and lock-testkit
 */
public record Build(Path root, List<Path> libraries) {
    public static Build current() {
        return new Build(
                Path.of("../..").toAbsolutePath().normalize(),
                Stream.of(Locks.class, RedisLocks.class, RedisServer.class)
                        .map(ClassPath::locationOf)
                        .toList());
    }

    /** Returns the tests' class path, with this build's libraries in place of the current ones. */
    public List<Path> classPath() {
        return ClassPath.replacing(current().libraries(), libraries);
    }
}
