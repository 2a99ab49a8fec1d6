package dev.cdilock.lab.history.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.planted.EngineBug;
import dev.cdilock.internal.planted.PatchedCopy;
import dev.cdilock.lab.history.check.Finding;
import dev.cdilock.lab.history.check.Rule;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The checker is worth something only if it fails on a broken lock. Each run has the usual workload and rules, and just
 * those of the usual faults that can expose its bug, to be quick.
 */
@Tag("wide")
class PlantedBugsTest {
    private static final Path PRODUCT = Path.of("../../lock-impl/src");

    @TempDir
    Path folder;

    @Test
    void itCatchesAReleaseWithoutTheOwnerCheck() throws Exception {
        PatchedCopy bug = new PatchedCopy(PRODUCT.resolve("main/resources"), "dev/cdilock/internal/redis/release.lua")
                .replace("local mine, index = find(lock, id)", """
                        local mine, index = find(lock, id)
                        if not mine and not findPlace(lock, id) then mine, index = lock.holders[1], 1 end""");
        assertCaught(bug, "client paused", "links black-holed");
    }

    @Test
    void itCatchesALeaseCountedFromTheReply() throws Exception {
        PatchedCopy bug = EngineBug.LEASE_COUNTED_FROM_THE_REPLY.plantIn(PRODUCT);
        assertCaught(bug, "replies delayed", "client paused");
    }

    @Test
    void itCatchesAStalePushThatIsTrusted() throws Exception {
        PatchedCopy bug = EngineBug.STALE_PUSH_TRUSTED.plantIn(PRODUCT);
        assertCaught(bug, "client paused", "links black-holed");
    }

    /** Two holders at once show as an overlap, or as a lower token that is valid after a higher one was given. */
    private void assertCaught(PatchedCopy bug, String... faults) throws IOException, InterruptedException {
        Outcome outcome = Run.of(new Plan(
                Topology.STANDALONE,
                1,
                Long.MAX_VALUE,
                Long.MAX_VALUE,
                Duration.ofSeconds(6),
                20,
                Set.of(faults)::contains,
                bug.writeTo(folder.resolve("patch")) + File.pathSeparator + System.getProperty("java.class.path"),
                folder.resolve("run")));
        assertThat(outcome.violations()).extracting(Finding::rule).containsAnyOf(Rule.EXCLUSION, Rule.TOKEN_ORDER);
    }
}
