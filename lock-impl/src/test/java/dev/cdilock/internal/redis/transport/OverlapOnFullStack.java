package dev.cdilock.internal.redis.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.RedisConnection;
import dev.cdilock.internal.redis.recovery.Greeting;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.time.FullStack;
import dev.cdilock.internal.time.SystemScheduler;
import dev.cdilock.internal.time.Threads;
import java.util.List;
import java.util.function.IntFunction;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;

/** A program of {@link ExhaustionTest}. A caller with a full stack writes a batch between two others. */
final class OverlapOnFullStack {
    private OverlapOnFullStack() {}

    public static void main(String[] arguments) {
        SystemScheduler scheduler = new SystemScheduler(new Threads());
        int port = Integer.parseInt(arguments[0]);
        assertThat(isServed(port, scheduler, 1_000)).isTrue();
        int spare = 0;
        while (!isServed(port, scheduler, spare)) {
            assertThat(spare++).isLessThan(1_000);
        }
        assertThat(spare).as("depths that overflowed").isPositive();
        System.out.println("passed");
    }

    private static boolean isServed(int port, SystemScheduler scheduler, int spareFrames) {
        try (Connection connection = new Connection("127.0.0.1", port)) {
            Pipeline pipeline = new Pipeline(new RedisConnection(connection), scheduler);
            List<Batch> batches = List.of(echo(0), echo(1), echo(2));
            Batch middle = batches.get(1);
            IntFunction<Batch> source = bytes -> middle;
            pipeline.write(() -> batches.get(0));
            FullStack.run(spareFrames, () -> pipeline.overlap(source));
            pipeline.overlap(bytes -> batches.get(2));
            for (Batch batch = pipeline.read(); batch != null; batch = pipeline.read()) {
                if (batch.broken == null) {
                    assertThat(batch.replies()).map(Replies::text).containsExactly("" + batches.indexOf(batch));
                }
            }
            boolean served = middle.broken == null && !middle.replies().isEmpty();
            pipeline.breakOff(new IllegalStateException("done"));
            return served;
        }
    }

    private static Batch echo(int number) {
        Call call = new Call(new CommandArguments(Command.ECHO).add(number), 10_000, reply -> {}, failure -> {});
        return new Batch(List.of(call), 0, Limits.of(LockSettings.defaults()), false, Greeting.NONE);
    }
}
