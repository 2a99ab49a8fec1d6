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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("wide")
class ReleasedApiTest {
    @Test
    void aProgramWrittenAgainstTheReleaseStillCompilesAndLinksOrTheChangelogGivesItsStep(@TempDir Path temp)
            throws IOException {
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
        Changelog changelog = Changelog.between(release, Build.current());
        assertThat(ApiBreaks.in(comparison, notForUsers))
                .filteredOn(found -> !changelog.givesTheStepFor(found.element()))
                .as("Undo each break, or give its step in CHANGELOG.md: | `Type.member()` changed | What to do |")
                .isEmpty();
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
