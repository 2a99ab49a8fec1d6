package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.redis.recovery.PrimaryHandshake;
import dev.cdilock.internal.time.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Makes a lane's attempts to connect, each on a thread of its own. Only the client's own timeout can end one that
 * hangs, so another starts beside it every second, and the first to end counts.
 */
final class Dialer {
    private static final long NEXT_AFTER_MILLIS = 1_000;

    /** Bounds the threads of a client that has no timeout. */
    private static final int MOST_AT_ONCE = 64;

    private final Threads threads;
    private final List<Thread> running = new ArrayList<>();

    interface Attempt {
        /** Returns null if there is no point in connecting. {@code othersHang} is false for the first. */
        PrimaryHandshake.@Nullable Opened run(boolean othersHang) throws Exception;
    }

    Dialer(Threads threads) {
        this.threads = threads;
    }

    /** Returns or throws what the first attempt to end does. For one thread. */
    PrimaryHandshake.@Nullable Opened dial(Attempt attempt) throws Throwable {
        CompletableFuture<PrimaryHandshake.@Nullable Opened> first = new CompletableFuture<>();
        boolean isTaken = false;
        try {
            start(attempt, false, first);
            while (!hasEndedSoon(first)) {
                start(attempt, true, first);
            }
            isTaken = true;
            return first.get();
        } catch (ExecutionException failed) {
            throw Objects.requireNonNull(failed.getCause());
        } finally {
            if (!isTaken && !first.complete(null)) {
                var unused = first.thenAccept(Dialer::discard);
            }
        }
    }

    private static boolean hasEndedSoon(CompletableFuture<?> first) throws InterruptedException, ExecutionException {
        try {
            first.get(NEXT_AFTER_MILLIS, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException hangs) {
            return false;
        }
    }

    private void start(
            Attempt attempt, boolean othersHang, CompletableFuture<PrimaryHandshake.@Nullable Opened> first) {
        running.removeIf(thread -> !thread.isAlive());
        if (running.size() < MOST_AT_ONCE) {
            running.add(threads.start("connect", () -> {
                try {
                    PrimaryHandshake.Opened opened = first.isDone() ? null : attempt.run(othersHang);
                    if (!first.complete(opened)) {
                        discard(opened);
                    }
                } catch (Throwable e) {
                    first.completeExceptionally(e);
                }
            }));
        }
    }

    private static void discard(PrimaryHandshake.@Nullable Opened opened) {
        if (opened != null) {
            opened.connection().cut();
        }
    }
}
