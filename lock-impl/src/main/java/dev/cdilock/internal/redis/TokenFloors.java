package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Outbox;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** The highest token base that this node has seen in each bucket, so that tokens still rise on a slower clock. */
final class TokenFloors {
    private final AtomicLongArray highest = new AtomicLongArray(Keys.BUCKETS);
    private final Keys keys;
    private final Function<Call, Outbox> queue;
    private final int timeoutMillis;

    TokenFloors(Keys keys, Function<Call, Outbox> queue, int timeoutMillis) {
        this.keys = keys;
        this.queue = queue;
        this.timeoutMillis = timeoutMillis;
    }

    void seen(int bucket, long tokenBase) {
        highest.accumulateAndGet(bucket, tokenBase, Math::max);
    }

    /** Gives a new primary the floors of its buckets. */
    void restore(IntPredicate isItsBucket) {
        for (int bucket = 0; bucket < Keys.BUCKETS; bucket++) {
            if (highest.get(bucket) > 0 && isItsBucket.test(bucket)) {
                raise(bucket, highest.get(bucket)).send();
            }
        }
    }

    Outbox raise(int bucket, long tokenBase) {
        Argument[] arguments = {Argument.of(tokenBase)};
        return queue.apply(
                new Call(Script.RAISE, keys.counterOf(bucket), arguments, timeoutMillis, reply -> {}, failure -> {}));
    }
}
