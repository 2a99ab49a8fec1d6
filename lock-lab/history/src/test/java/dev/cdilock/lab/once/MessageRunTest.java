package dev.cdilock.lab.once;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.planted.PatchedCopy;
import dev.cdilock.lab.once.node.Mode;
import dev.cdilock.lab.support.ClassPath;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Short runs, on a short lease, with one fault of each kind. */
class MessageRunTest {
    private static final Duration LEASE = Duration.ofSeconds(1);

    /** It draws every kind. Redis goes before the kill, so its recovery window does not wait 10 s for a dead node. */
    private static final long SEED = 99;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @Test
    @Tag("wide")
    void everyMessageTakesEffectExactlyOnceInPostgres() throws Exception {
        Outcome outcome = run(Mode.ONCE, ClassPath.CURRENT);

        assertThat(outcome.examples()).as("the logs are in %s", folder).isEmpty();
        assertThat(outcome.isAsPromised()).isTrue();
    }

    @Test
    @Tag("long")
    void withALockAloneEveryCopyTakesEffect() throws Exception {
        Outcome outcome = run(Mode.LOCKED, ClassPath.CURRENT);

        assertThat(outcome.missed()).isZero();
        assertThat(outcome.duplicates())
                .isGreaterThanOrEqualTo(outcome.figures().get("Messages"));
    }

    @Test
    @Tag("long")
    void withNoDatabaseNoMessageIsMissed() throws Exception {
        assertThat(run(Mode.NO_DATABASE, ClassPath.CURRENT).missed()).isZero();
    }

    @Test
    @Tag("long")
    void itCatchesAMarkThatCommitsBeforeTheWork() throws Exception {
        Outcome outcome = runWith(onceCall()
                .replace(
                        "guarded(() -> row.mark(remember) ? run(body, null) : null)",
                        "guarded(() -> { database.put(lease.name(), remember); return run(body, null); })"));

        assertThat(outcome.missed()).isPositive();
        assertThat(outcome.isAsPromised()).isFalse();
    }

    @Test
    @Tag("long")
    void itCatchesAMarkThatGoesToRedisAfterTheCommit() throws Exception {
        Outcome outcome = runWith(onceCall().replace("fence.marksFor(call.hold())", "null"));

        assertThat(outcome.duplicates()).isPositive();
        assertThat(outcome.isAsPromised()).isFalse();
    }

    private static PatchedCopy onceCall() throws IOException {
        return new PatchedCopy(Path.of("../../lock-impl/src/main/java"), "dev/cdilock/internal/once/OnceCall.java");
    }

    private Outcome runWith(PatchedCopy bug) throws Exception {
        return run(Mode.ONCE, bug.writeTo(folder.resolve("patch")) + File.pathSeparator + ClassPath.CURRENT);
    }

    private Outcome run(Mode mode, String classPath) throws Exception {
        Outcome outcome = new MessageRun(mode, 1_600, LEASE, SEED, classPath, folder.resolve("run")).execute();
        Faults.ALL.forEach(fault -> assertThat(outcome.figures()).containsEntry("Faults: " + fault, 1L));
        return outcome;
    }
}
