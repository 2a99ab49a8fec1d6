package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.recovery.Recovery;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import java.util.function.BooleanSupplier;

/**
 * What all of a node's connections share.
 *
 * @param subscribed tells whether the node is listening on its channel
 */
public record TransportContext(
        Topology topology,
        Keys keys,
        Recovery recovery,
        Limits limits,
        Scheduler scheduler,
        Threads threads,
        BooleanSupplier subscribed) {}
