package dev.cdilock.lab.release.api;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockListener;
import dev.cdilock.Locks;
import dev.cdilock.lab.release.Build;
import dev.cdilock.lab.release.Release;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import japicmp.model.JApiClass;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedApiTest {
    @Test
    void aProgramWrittenAgainstTheReleaseStillCompilesAndLinks(@TempDir Path temp) {
        Build release = Release.build();
        List<JApiClass> comparison = Japicmp.compare(release, Build.current(), temp);
        List<String> released = comparison.stream()
                .filter(type -> type.getOldClass().isPresent())
                .map(JApiClass::getFullyQualifiedName)
                .toList();
        Set<String> notForUsers = released.stream()
                .filter(type -> saysDoNotImplement(release, type))
                .collect(toSet());

        assertThat(released).contains(Locks.class.getName(), RedisLocks.class.getName(), RedisServer.class.getName());
        assertThat(notForUsers).contains(Locks.class.getName()).doesNotContain(LockListener.class.getName());
        assertThat(ApiBreaks.in(comparison, notForUsers)).isEmpty();
    }

    /** Reads the release's Javadoc: a warning that was added later does not bind a program that is older. */
    private static boolean saysDoNotImplement(Build release, String type) {
        Path source = release.root().resolve("lock-api/src/main/java/" + type.replace('.', '/') + ".java");
        try {
            return Files.exists(source) && Files.readString(source).contains("Do not implement this interface");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
