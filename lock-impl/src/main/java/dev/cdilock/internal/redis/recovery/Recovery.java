package dev.cdilock.internal.redis.recovery;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.time.Scheduler;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import redis.clients.jedis.HostAndPort;

/** One node's parts of recovery. */
public record Recovery(PrimaryHandshake handshake, KnownPrimaries primaries, Roster roster, Confirmation confirmation) {
    /**
     * Puts the parts together.
     *
     * @param hasReclaimed tells whether the node relies on no earlier primary
     * @param onNewPrimary gets its address and identity, on the thread that greeted it
     */
    public static Recovery of(
            String nodeId,
            Topology topology,
            LockSettings settings,
            Scheduler scheduler,
            BooleanSupplier hasReclaimed,
            BiConsumer<HostAndPort, String> onNewPrimary) {
        Keys keys = new Keys(settings.prefix());
        KnownPrimaries primaries = new KnownPrimaries(topology, scheduler, onNewPrimary);
        Roster roster = new Roster(nodeId, keys, settings, hasReclaimed);
        PrimaryHandshake handshake = new PrimaryHandshake(topology, primaries, roster, keys, scheduler, settings);
        return new Recovery(handshake, primaries, roster, new Confirmation(topology));
    }
}
