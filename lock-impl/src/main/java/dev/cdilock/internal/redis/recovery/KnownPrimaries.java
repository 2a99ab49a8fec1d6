package dev.cdilock.internal.redis.recovery;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.time.Scheduler;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** The primaries that this node has greeted, by which it tells a new one from one that it only reconnects to. */
public final class KnownPrimaries {
    private static final System.Logger LOG = System.getLogger(Errors.LOGGER);

    private final Map<HostAndPort, Known> greeted = new ConcurrentHashMap<>();
    private final Topology topology;
    private final Scheduler scheduler;
    private final BiConsumer<HostAndPort, String> onNewPrimary;
    private volatile long changedAt = Long.MIN_VALUE;

    private record Known(ServerInfo info, @Nullable Window window) {}

    KnownPrimaries(Topology topology, Scheduler scheduler, BiConsumer<HostAndPort, String> onNewPrimary) {
        this.topology = topology;
        this.scheduler = scheduler;
        this.onNewPrimary = onNewPrimary;
    }

    /** Tells whether the server has taken the place of one that this node knew. */
    boolean isSuccessor(HostAndPort address, ServerInfo info) {
        Known before = greeted.get(placeOf(address));
        if (before != null) {
            return !ServerInfo.continues(before.info().identity(), info.identity());
        }
        return greeted.values().stream()
                .anyMatch(other -> other.info().replicationId().equals(info.promotedFrom()));
    }

    boolean hasGreeted(HostAndPort address) {
        return greeted.containsKey(placeOf(address));
    }

    @Nullable
    public Window windowAt(HostAndPort address) {
        Known primary = greeted.get(placeOf(address));
        return primary == null ? null : primary.window();
    }

    /** Returns the window to go by, which all connections that have read the same record share. */
    @Nullable
    Window greeted(HostAndPort address, ServerInfo info, @Nullable Window read) {
        boolean isChange;
        boolean isLoss;
        Window window;
        synchronized (this) {
            long now = scheduler.now();
            Window before = windowAt(address);
            boolean isSuccessor = isSuccessor(address, info);
            boolean isNew = read != null && (before == null || !read.isSameAs(before));
            window = isNew || isSuccessor || read == null ? read : before;
            boolean isOpen = window != null && window.isOpen(now);
            isLoss = isSuccessor || (isNew && isOpen && before != null);
            isChange = isSuccessor || (isNew && (isOpen || before != null));
            changedAt = isChange ? now : changedAt;
            greeted.put(placeOf(address), new Known(info, window));
        }
        if (isChange) {
            onNewPrimary.accept(address, info.identity());
        }
        if (isLoss) {
            LOG.log(
                    Level.INFO,
                    "Redis has restarted, failed over, moved or been emptied, and this node now uses the new primary."
                            + " Holders reclaim their leases during its recovery window");
        }
        return window;
    }

    public long changedAt() {
        return changedAt;
    }

    /** Keeps a primary's replication id fresh, by which its successor on a Cluster is known. */
    public synchronized void refresh(HostAndPort address, ServerInfo info) {
        Known before = greeted.get(placeOf(address));
        if (before != null && !isSuccessor(address, info)) {
            greeted.put(placeOf(address), new Known(info, before.window()));
        }
    }

    /** Returns the window in which a grant may be reclaimed, if it is open and an earlier primary confirmed the grant. */
    @Nullable
    public Window windowToReclaim(int bucket, long confirmedAt) {
        Window window = windowAt(topology.primary(bucket));
        return window != null && confirmedAt < window.metAt && window.isOpen(scheduler.now()) ? window : null;
    }

    /** Outside a Cluster there is one primary, whatever its address. */
    private HostAndPort placeOf(HostAndPort address) {
        return topology.isCluster() ? address : Topology.UNNAMED;
    }
}
