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
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The checker is worth something only if it fails on a broken lock. Each run has the usual workload and rules, and just
 * those of the usual faults that can expose its bug, to be quick.
 */
@Tag("long")
class PlantedBugsTest {
    private static final Path PRODUCT = Path.of("../../lock-impl/src");

    @TempDir
    Path folder;

    @Test
    void itCatchesAReleaseWithoutTheOwnerCheck() throws Exception {
        PatchedCopy bug = new PatchedCopy(
                        PRODUCT.resolve("main/resources"), "dev/cdilock/internal/redis/script/release.lua")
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

    @Test
    void itCatchesADowngradeThatLetsAWriterIn() throws Exception {
        PatchedCopy bug = new PatchedCopy(
                        PRODUCT.resolve("main/resources"), "dev/cdilock/internal/redis/script/resize.lua")
                .replace("  advance(lock)", """
                        if permits == '0' then table.remove(lock.holders, select(2, find(lock, id))) end
                        advance(lock)""");
        assertCaught(bug, "scripts flushed");
    }

    @Test
    void itCatchesAFenceThatWritesWithoutComparing() throws Exception {
        PatchedCopy bug = new PatchedCopy(PRODUCT.resolve("main/java"), "dev/cdilock/internal/fence/Table.java")
                .replace("name_hash = ? AND \" + number + \" = ?", "name_hash = ? AND 0 <= ?");
        assertThat(broken(bug, Setup.DEFAULTS.withDatabase(), Calm.PATIENCE, "client paused", "links black-holed"))
                .contains(Rule.NO_LOST_UPDATE);
    }

    @Test
    void itsProgressRuleCatchesANodeThatNeverLeavesARecoveryWindow() throws Exception {
        PatchedCopy bug = new PatchedCopy(
                        PRODUCT.resolve("main/java"), "dev/cdilock/internal/redis/recovery/Window.java")
                .replace("return !closed && now < closedBy;", "return !Replies.text(ends.getRaw()).equals(opened);");
        assertThat(broken(bug, Setup.DEFAULTS, Duration.ofSeconds(8), "Redis restarted empty"))
                .contains(Rule.PROGRESS);
    }

    /** Two holders at once show as an overlap, or as a lower token that is valid after a higher one was given. */
    private void assertCaught(PatchedCopy bug, String... faults) throws IOException, InterruptedException {
        assertThat(broken(bug, Setup.DEFAULTS, Calm.PATIENCE, faults)).containsAnyOf(Rule.EXCLUSION, Rule.TOKEN_ORDER);
    }

    private List<Rule> broken(PatchedCopy bug, Setup setup, Duration patience, String... faults)
            throws IOException, InterruptedException {
        Plan plan = Plan.of(Topology.STANDALONE, setup, 1, new Goal(Long.MAX_VALUE, 0, 0), folder.resolve("run"))
                .in(new Rounds(Duration.ofSeconds(6), patience, 20, outcome -> false))
                .allowing(Set.of(faults)::contains)
                .on(bug.writeTo(folder.resolve("patch")) + File.pathSeparator + System.getProperty("java.class.path"));
        return Run.of(plan).violations().stream().map(Finding::rule).toList();
    }
}
