package dev.cdilock.internal.redis.recovery;

import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.time.Scheduler;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The highest token base that this node has seen in each bucket, so that tokens still rise on a slower clock. */
public final class TokenFloors {
    /** Together they outlast the default recovery window. */
    private static final int TRIES = 20;

    private static final long RETRY_AFTER = TimeUnit.MILLISECONDS.toNanos(100);

    private final AtomicLongArray highest = new AtomicLongArray(Keys.BUCKETS);
    private final Keys keys;
    private final Function<Call, Outbox> queue;
    private final Scheduler scheduler;
    private final int timeoutMillis;

    public TokenFloors(Keys keys, Function<Call, Outbox> queue, Scheduler scheduler, int timeoutMillis) {
        this.scheduler = scheduler;
        this.keys = keys;
        this.queue = queue;
        this.timeoutMillis = timeoutMillis;
    }

    public void seen(int bucket, long tokenBase) {
        highest.accumulateAndGet(bucket, tokenBase, Math::max);
    }

    /** Gives a new primary the floors of its buckets. */
    public void restore(IntPredicate isItsBucket) {
        for (int bucket = 0; bucket < Keys.BUCKETS; bucket++) {
            if (highest.get(bucket) > 0 && isItsBucket.test(bucket)) {
                restore(bucket, TRIES);
            }
        }
    }

    private void restore(int bucket, int tries) {
        raise(bucket, highest.get(bucket), failure -> {
                    if (tries > 1) {
                        scheduler.at(scheduler.now() + RETRY_AFTER, () -> restore(bucket, tries - 1));
                    }
                })
                .send();
    }

    public Outbox raise(int bucket, long tokenBase) {
        return raise(bucket, tokenBase, failure -> {});
    }

    private Outbox raise(int bucket, long tokenBase, Consumer<Failure> onFailure) {
        Argument[] arguments = {Argument.of(tokenBase)};
        return queue.apply(
                new Call(Script.RAISE, keys.counterOf(bucket), arguments, timeoutMillis, reply -> {}, onFailure));
    }
}
