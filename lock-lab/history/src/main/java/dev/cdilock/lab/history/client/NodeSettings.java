package dev.cdilock.lab.history.client;

import dev.cdilock.LockSettings;
import java.time.Duration;

/**
 * How a node's settings differ from the defaults.
 *
 * @param strict with a window as long as the workload's longest lease
 * @param replicaAcks whether it waits for the one replica that each primary has
 */
public record NodeSettings(boolean strict, boolean replicaAcks, boolean backgroundRelease) {
    public LockSettings toLockSettings() {
        LockSettings settings = LockSettings.defaults().withReplicaAcks(replicaAcks ? 1 : 0);
        if (backgroundRelease) {
            settings = settings.withBackgroundRelease(true);
        }
        Duration longest = Duration.ofNanos(Workload.LONG_LEASE);
        return strict ? settings.withLease(longest).withRecoveryWindow(longest).withStrictRecovery(true) : settings;
    }
}
