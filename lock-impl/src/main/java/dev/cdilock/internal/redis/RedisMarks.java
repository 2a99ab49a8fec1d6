package dev.cdilock.internal.redis;

import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.redis.transport.Router;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Marks;
import dev.cdilock.internal.time.Scheduler;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Marks as keys that expire. */
record RedisMarks(Router router, Keys keys, Limits limits, Scheduler scheduler) implements Marks {
    @Override
    public boolean has(String name) {
        return Replies.isYes(run(name));
    }

    @Override
    public void put(String name, Duration remember) {
        var unused = run(name, Argument.of(remember.toMillis()));
    }

    private Object run(String name, Argument... arguments) {
        Thread caller = Thread.currentThread();
        AtomicReference<@Nullable Object> answer = new AtomicReference<>();
        Consumer<Object> hear = said -> {
            answer.set(said);
            if (!caller.equals(Thread.currentThread())) {
                LockSupport.unpark(caller);
            }
        };
        long patience = TimeUnit.MILLISECONDS.toNanos(limits.timeoutMillis());
        long deadline = scheduler.now() + patience;
        router.queue(new Call(Script.MARK, keys.markOf(name), arguments, limits.timeoutMillis(), hear, hear::accept))
                .sendWithin(patience);
        scheduler.await(() -> answer.get() != null, deadline, patience);
        Object reply = answer.get();
        if (reply instanceof Failure failure) {
            throw new LockUnavailableException(name, failure.reason(), failure.cause());
        }
        if (reply == null) {
            throw new LockUnavailableException(name, "Redis did not answer in time", null);
        }
        return reply;
    }
}
