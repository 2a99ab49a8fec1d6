package dev.cdilock.internal.redis;

import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;

/**
 * Runs static initialisers when a node starts. One that first ran on a full stack or heap would fail, and its class
 * could never be used again.
 */
final class Preload {
    /** All of this package's classes that have an initialiser and may be first used after the start, and some that they use. */
    static final List<Class<?>> CLASSES = List.of(
            Answers.class,
            Argument.class,
            Call.class,
            Call.State.class,
            Errors.class,
            Lane.class,
            Limits.class,
            Pipeline.class,
            RedisInspector.class,
            Script.class,
            Server.class,
            ServerStatus.class,
            Subscriber.class,
            Topology.class,
            Turn.Holder.class,
            VirtualThreads.class,
            CommandArguments.class,
            CompletableFuture.class,
            Protocol.class,
            Protocol.Command.class);

    private Preload() {}

    static void run() {
        try {
            for (Class<?> each : CLASSES) {
                MethodHandles.lookup().ensureInitialized(each);
            }
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
        // Its first call makes the JDK initialise classes of its own.
        VirtualThreads.isCurrent();
    }
}
