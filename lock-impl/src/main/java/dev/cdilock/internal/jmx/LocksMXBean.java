package dev.cdilock.internal.jmx;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The inspector in open types, so that a console needs none of our classes. Tokens are strings, since consoles that go
 * through JSON round numbers above 2^53.
 */
public interface LocksMXBean {
    boolean isRedisReachable();

    /** Lists a page of locks. The first cursor is empty, and so is {@code next} on the last page. */
    Page list(@Nullable String cursor, int pageSize);

    /** Describes one lock, or returns null if it is free. */
    @Nullable
    Lock find(String name);

    /** Takes the lock from the holder with this token, and tells whether there was one. */
    boolean forceRelease(String name, String token);

    record Page(List<Lock> locks, String next) {}

    record Lock(String name, List<Holder> holders, int waiters, long longestWaitMillis) {}

    record Holder(
            String node,
            String method,
            String mode,
            String token,
            long ageMillis,
            long remainingMillis,
            String thread) {}
}
