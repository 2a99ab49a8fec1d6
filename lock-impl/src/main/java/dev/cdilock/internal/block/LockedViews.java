package dev.cdilock.internal.block;

import dev.cdilock.HeldLease;
import dev.cdilock.internal.engine.Options;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The leases that a node's threads have taken through a {@link LockView}, so that any equal view can unlock them. */
final class LockedViews {
    /** What makes two views one lock. */
    record Mode(List<String> names, boolean isShared, int permits, int take) {
        static Mode of(List<String> names, Options options) {
            return new Mode(names, options.isShared(), options.permits(), options.take());
        }
    }

    private record Key(Thread thread, Mode mode) {}

    private record Entry(HeldLease lease, @Nullable Entry outer) {}

    /** Only a key's own thread touches it. */
    private final Map<Key, Entry> innermost = new ConcurrentHashMap<>();

    void push(Mode mode, HeldLease lease) {
        Key key = new Key(Thread.currentThread(), mode);
        innermost.put(key, new Entry(lease, innermost.get(key)));
    }

    /** Takes out the lease that this thread took last in this mode, if it has one. */
    @Nullable
    HeldLease pop(Mode mode) {
        Key key = new Key(Thread.currentThread(), mode);
        Entry entry = innermost.get(key);
        innermost.computeIfPresent(key, (same, top) -> top.outer());
        return entry == null ? null : entry.lease();
    }
}
