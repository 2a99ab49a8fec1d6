package dev.cdilock.internal.node;

import java.util.List;

/**
 * Initialises the classes that a node's first call would. An initialiser that meets a full heap or stack fails for
 * good, and the node could then never work again.
 */
final class FirstCall {
    private static final List<String> CLASSES = List.of(
            "block.Joining",
            "call.LockedCall",
            "engine.AsyncAcquisition",
            "engine.Events$State",
            "engine.Hold$State",
            "engine.LossSignal",
            "engine.WaitingThread",
            "engine.lock.Backoff",
            "engine.lock.Bid",
            "engine.lock.Cleanup",
            "engine.lock.Grant",
            "engine.lock.Grants",
            "engine.lock.LocalQueue",
            "engine.lock.Ownership",
            "engine.lock.Release",
            "engine.lock.Validity",
            "engine.lock.WaiterGroup$Kind",
            "once.OnceCall",
            "redis.connect.JedisInternals",
            "redis.transport.VirtualThreads",
            "store.Demand",
            "store.Merges");

    private FirstCall() {}

    static void prepare() {
        try {
            for (String name : CLASSES) {
                Class.forName("dev.cdilock.internal." + name);
            }
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("A class of cdi-lock is missing. Keep all of dev.cdilock.internal.", e);
        }
    }
}
