package dev.cdilock.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cdilock.LockSettings;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.awaitility.core.ConditionFactory;

/** A request on a named thread of its own. */
final class Caller {
    static final int MOST_WAITERS = 2;

    final Thread thread;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    Caller(String name, Runnable request) {
        thread = new Thread(
                () -> {
                    try {
                        request.run();
                        ended.complete(true);
                    } catch (Throwable thrown) {
                        ended.completeExceptionally(thrown);
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
    }

    /** A node whose callers outwait any test. */
    static RedisLocks.Builder node(RedisServer redis, String name) {
        return RedisLocks.builder(redis.uri())
                .settings(LockSettings.defaults()
                        .withMaxWaiters(MOST_WAITERS)
                        .withNodeName(name)
                        .withMaxWait(Duration.ofMinutes(1))
                        .withGrace(Duration.ofSeconds(5)));
    }

    static ConditionFactory soon() {
        return await().pollInterval(Duration.ofMillis(10));
    }

    void awaitInDump(String name) {
        soon().untilAsserted(
                        () -> assertThat(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false, 0))
                                .filteredOn(info -> info.getThreadId() == thread.getId())
                                .extracting(ThreadInfo::getThreadName)
                                .containsExactly(name));
    }

    /** Throws what the request threw. */
    void join() {
        ended.orTimeout(30, TimeUnit.SECONDS).join();
    }
}
