package dev.cdilock.internal.redis.recovery;

import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.time.Scheduler;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/**
 * When this node last knew that the Sentinels had not replaced its primary. A replaced primary goes on granting locks,
 * so its own answers do not show that.
 *
 * <p>Either most of the Sentinels name it, or all of its replicas still follow it, since one of those would be its
 * successor. The second keeps locks working while no Sentinel answers.
 */
public final class Confirmation {
    /** More than a confirmation by replicas can lag. A lease that starts this late still lasts until its renewal. */
    private static final long GOOD_FOR = TimeUnit.SECONDS.toNanos(5);

    /** A replica that has gone may have been promoted, unless the Sentinels still name the primary this much later. */
    private static final long FORGET_REPLICAS_AFTER = TimeUnit.SECONDS.toNanos(30);

    private static final Pattern FOLLOWER = Pattern.compile("(?m)^slave\\d+:.*state=online.*lag=(\\d{1,9})");
    private static final Failure UNCONFIRMED = new Failure(
            "Redis may have been replaced: most of its Sentinels do not confirm it, and a replica has left it",
            null,
            false,
            false);

    private final Topology topology;
    private volatile boolean isNeeded;
    private volatile long confirmedAt = -GOOD_FOR;
    private long bySentinelsAt;
    private HostAndPort primary = Topology.UNNAMED;
    private int replicas;
    private long allFollowedAt;

    Confirmation(Topology topology) {
        this.topology = topology;
    }

    synchronized void bySentinels(long askedAt) {
        bySentinelsAt = Math.max(bySentinelsAt, askedAt);
        confirmedAt = Math.max(confirmedAt, askedAt);
    }

    /** Reads a server's {@code INFO}. A replica's lag is the whole seconds since it was last heard of. */
    public synchronized void byReplicas(HostAndPort address, String info, long askedAt) {
        if (topology.sentinels() == null || !address.equals(topology.primary(0))) {
            return;
        }
        List<Long> silences = FOLLOWER.matcher(info)
                .results()
                .map(replica -> TimeUnit.SECONDS.toNanos(Long.parseLong(replica.group(1)) + 1))
                .toList();
        if (!address.equals(primary)
                || silences.size() >= replicas
                || bySentinelsAt - allFollowedAt > FORGET_REPLICAS_AFTER) {
            primary = address;
            replicas = silences.size();
            allFollowedAt = askedAt;
            confirmedAt = Math.max(confirmedAt, askedAt - silences.stream().reduce(0L, Math::max));
        }
        isNeeded = true;
    }

    /** Returns {@link Long#MAX_VALUE} if there are no Sentinels, or no recovery. */
    public long confirmedAt() {
        return isNeeded ? confirmedAt : Long.MAX_VALUE;
    }

    /** Returns why no lease may start or be extended now, or null. */
    @Nullable
    public Failure doubt(Scheduler scheduler) {
        return isNeeded && scheduler.now() - confirmedAt > GOOD_FOR ? UNCONFIRMED : null;
    }
}
