package dev.cdilock.lab.release;

import dev.cdilock.Locks;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import java.io.File;
import java.net.URISyntaxException;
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
                        .map(Build::locationOf)
                        .toList());
    }

    /** Returns the tests' class path, with this build's libraries in place of the current ones. */
    public List<String> classPath() {
        List<Path> replaced = current().libraries();
        Stream<Path> others = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(entry -> !replaced.contains(entry));
        return Stream.concat(libraries.stream(), others).map(Path::toString).toList();
    }

    /** Returns the jar or class folder that a class came from. */
    public static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
