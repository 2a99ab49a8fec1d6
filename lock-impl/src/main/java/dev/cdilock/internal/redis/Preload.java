package dev.cdilock.internal.redis;

import dev.cdilock.internal.time.Initializers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;

/** The classes of this package that {@link Initializers} must run. */
final class Preload {
    /** All of this package's classes that have an initialiser and may be first used after the start, and some that they use. */
    static final List<Class<?>> CLASSES = List.of(
            AddressProbe.class,
            Answers.class,
            Argument.class,
            Call.class,
            Call.State.class,
            Confirmation.class,
            Destination.class,
            Errors.class,
            Eviction.class,
            Greeter.class,
            Greeting.class,
            JedisInternals.class,
            KnownPrimaries.class,
            Lane.class,
            Limits.class,
            Pipeline.class,
            PushCheck.class,
            RedisInspector.class,
            RedisStore.class,
            RedisUrl.class,
            RollCall.class,
            Roster.class,
            Script.class,
            SentinelWatch.class,
            Server.class,
            ServerCheck.class,
            ServerCheck.Step.class,
            ServerStatus.class,
            Subscriber.class,
            TokenFloors.class,
            Topology.class,
            Turn.Holder.class,
            VaryingIdentity.class,
            VirtualThreads.class,
            CommandArguments.class,
            CompletableFuture.class,
            Protocol.class,
            Protocol.Command.class);

    private Preload() {}

    static void run() {
        Initializers.run(CLASSES);
        // Its first call makes the JDK initialise classes of its own.
        VirtualThreads.isCurrent();
    }
}
