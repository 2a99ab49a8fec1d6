package dev.cdilock.testkit;

import dev.cdilock.Locks;
import dev.cdilock.internal.memory.MemoryNode;
import java.util.function.Supplier;

/**
 * Locks for a unit test with no Redis: the real engine, on a store in this JVM's memory.
 *
 * <pre>{@code
 * Kitchen kitchen = new Kitchen(InMemoryLocks.create());
 * }</pre>
 *
 * <p>For faults, give the locks to {@link LockTestExtension#inMemory(Locks)}. For {@code @Locked} methods, use
 * {@link LockedWeld} with {@link LockTestExtension#inMemory()}.
 */
public final class InMemoryLocks {
    private InMemoryLocks() {}

    /**
     * Returns locks with the default settings, on a new store that they share with no others. Like {@code RedisLocks},
     * they see no transactions.
     *
     * <p>There is nothing to close. Their threads are daemons, and end by themselves soon after the last lease and
     * leadership are closed.
     *
     * @throws IllegalStateException if {@code lock-impl} of this version is not on the class path
     */
    public static Locks create() {
        return needingTheEngine(() -> new MemoryNode());
    }

    /** The argument must be a lambda: a method reference would fail to link before it got here. */
    static <T> T needingTheEngine(Supplier<T> maker) {
        try {
            return maker.get();
        } catch (LinkageError e) {
            throw new IllegalStateException(
                    "Locks in memory need dev.cdilock:lock-impl, of the same version as lock-testkit, on the test's"
                            + " class path: add that dependency",
                    e);
        }
    }
}
