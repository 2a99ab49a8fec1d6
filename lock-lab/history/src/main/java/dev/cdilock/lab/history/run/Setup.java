package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.check.Promise;
import dev.cdilock.lab.history.client.NodeSettings;
import java.io.File;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of a run, and whether it has the one fault that must be asked for.
 *
 * @param twoPrimaries whether Sentinel's replica is also promoted while its primary lives
 * @param database whether one name guards an account in PostgreSQL, with the library's own fence
 * @param release the folder with the jars that the first client runs, or null if all run the same code
 */
record Setup(
        boolean strict,
        boolean replicaAcks,
        boolean twoPrimaries,
        boolean database,
        @Nullable Path release) {
    static final Setup DEFAULTS = new Setup(false, false, false, false, null);

    Setup withStrictRecovery() {
        return new Setup(true, replicaAcks, twoPrimaries, database, release);
    }

    Setup withReplicaAcks() {
        return new Setup(strict, true, twoPrimaries, database, release);
    }

    Setup withTwoPrimaries() {
        return new Setup(strict, replicaAcks, true, database, release);
    }

    Setup withDatabase() {
        return new Setup(strict, replicaAcks, twoPrimaries, true, release);
    }

    Setup withRelease(Path folder) {
        return new Setup(strict, replicaAcks, twoPrimaries, database, folder.toAbsolutePath());
    }

    Promise promise() {
        return new Promise(strict, replicaAcks, release != null);
    }

    boolean isReleased(int client) {
        return release != null && client == 0;
    }

    /** Returns the settings of a node of the current code. */
    NodeSettings settings() {
        return new NodeSettings(strict, replicaAcks, false);
    }

    /** The third and fourth client, one on each Jedis class, release in the background. */
    NodeSettings settingsOf(int client) {
        return new NodeSettings(strict, replicaAcks, client >= 2);
    }

    /** The released jars come first, and so hide every class and script that the release has. */
    String classPathOf(int client, String current) {
        return release != null && isReleased(client)
                ? String.join(
                        File.pathSeparator,
                        release.resolve("lock-api.jar").toString(),
                        release.resolve("lock-impl.jar").toString(),
                        current)
                : current;
    }
}
