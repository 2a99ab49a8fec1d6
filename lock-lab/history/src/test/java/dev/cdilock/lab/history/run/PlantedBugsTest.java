package dev.cdilock.lab.history.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.history.check.Finding;
import dev.cdilock.lab.history.check.Rule;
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
    private static final String BID = "dev/cdilock/internal/engine/Bid.java";

    @TempDir
    Path folder;

    @Test
    void itCatchesAReleaseWithoutTheOwnerCheck() throws Exception {
        PatchedCopy bug = new PatchedCopy("dev/cdilock/internal/redis/release.lua")
                .replace("local mine, index = find(lock, id)", """
                        local mine, index = find(lock, id)
                        if not mine and not findPlace(lock, id) then mine, index = lock.holders[1], 1 end""");
        assertCaught(bug, "client paused", "links black-holed");
    }

    @Test
    void itCatchesALeaseCountedFromTheReply() throws Exception {
        PatchedCopy bug = new PatchedCopy(BID).replace("long countedFrom = sentAt;", "long countedFrom = now;");
        assertCaught(bug, "replies delayed", "client paused");
    }

    @Test
    void itCatchesAStalePushThatIsTrusted() throws Exception {
        PatchedCopy bug = new PatchedCopy(BID)
                .replace("boolean fresh = ", "boolean fresh = true || ")
                .replace("Grant.validUntil(sentAt, window)", "Grant.validUntil(now, window)");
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
                bug.classPathIn(folder.resolve("patch")),
                folder.resolve("run")));
        assertThat(outcome.violations()).extracting(Finding::rule).containsAnyOf(Rule.EXCLUSION, Rule.TOKEN_ORDER);
    }
}
