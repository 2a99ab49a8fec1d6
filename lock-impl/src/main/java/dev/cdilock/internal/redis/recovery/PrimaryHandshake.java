package dev.cdilock.internal.redis.recovery;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.HangUps;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.RedisConnection;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.store.Store;
import dev.cdilock.internal.time.Scheduler;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/**
 * Opens the lanes' connections, and finds out on each whether its server may have lost locks.
 *
 * <p>A restart or a failover ends every connection, and a batch of calls ends one whose server was emptied. So each node
 * reads the new primary's record before a grant of that primary counts, and the first to come writes it. While the
 * record's {@link Window} is open, the node keeps its own requests back, and holders reclaim their grants.
 */
public final class PrimaryHandshake {
    private static final System.Logger LOG = System.getLogger(Errors.LOGGER);

    private static final int BUCKETS_AT_ONCE = 16;
    private static final int IDENTITY_SAMPLES = 16;

    private final Topology topology;
    private final KnownPrimaries known;
    private final Roster roster;
    private final Keys keys;
    private final Scheduler scheduler;
    private final Limits limits;
    private final long windowMillis;
    private final boolean strict;
    private final VaryingIdentity varying = new VaryingIdentity();
    private final AtomicBoolean warned = new AtomicBoolean();
    private volatile boolean hasReadARecord;

    /** A connection that has answered. {@code info} is null if recovery is off, or the server hides its identity. */
    public record Opened(
            RedisConnection connection, @Nullable ServerInfo info) {}

    PrimaryHandshake(
            Topology topology,
            KnownPrimaries known,
            Roster roster,
            Keys keys,
            Scheduler scheduler,
            LockSettings settings) {
        this.topology = topology;
        this.known = known;
        this.roster = roster;
        this.keys = keys;
        this.scheduler = scheduler;
        limits = Limits.of(settings);
        windowMillis = settings.recoveryWindow().toMillis();
        strict = settings.strictRecovery();
    }

    /** Changes nothing, so several may run at once. */
    public Opened open(HostAndPort address) throws Exception {
        RedisConnection connection = new RedisConnection(topology.connect(address));
        try {
            return new Opened(connection, windowMillis == 0 ? null : readInfo(connection));
        } catch (JedisConnectionException broken) {
            connection.cut();
            if (Errors.isTimeout(broken)
                    || !HangUps.follow(new CommandArguments(Command.INFO), topology, address, limits)) {
                throw broken;
            }
            return new Opened(new RedisConnection(topology.connect(address)), null);
        } catch (Throwable e) {
            connection.cut();
            throw e;
        }
    }

    /** Cuts the connection if it throws. */
    public Greeting greet(HostAndPort address, Opened opened) {
        if (windowMillis == 0) {
            return Greeting.NONE;
        }
        try {
            ServerInfo info = opened.info();
            return info == null
                    ? withoutIdentity(opened.connection(), address, "")
                    : greet(opened.connection(), address, info);
        } catch (Throwable e) {
            opened.connection().cut();
            throw e;
        }
    }

    /** Returns what a new connection to the address finds, or null if that cannot be told. */
    @Nullable
    ServerInfo probe(HostAndPort address) throws Exception {
        if (varying.isProven()) {
            return null;
        }
        RedisConnection connection = new RedisConnection(topology.connect(address));
        try {
            return readInfo(connection);
        } finally {
            connection.cut();
        }
    }

    private @Nullable ServerInfo readInfo(RedisConnection connection) {
        try {
            return ServerInfo.parse(connection.exchange(new CommandArguments(Command.INFO), limits.timeoutMillis()));
        } catch (JedisDataException refusal) {
            if (mayPass(refusal)) {
                throw refusal;
            }
            return null;
        }
    }

    /** A proxy has errors of its own while its server is away. Giving up on those would end recovery when it is needed. */
    private boolean mayPass(JedisDataException refusal) {
        return Errors.isAboutTheServersState(refusal) || (hasReadARecord && !Errors.isLasting(refusal));
    }

    /** The record still shows that the server has been emptied, though not that it has gone back to older data. */
    private Greeting withoutIdentity(RedisConnection connection, HostAndPort address, String infoText) {
        if (strict) {
            throw new JedisDataException(
                    "CDILOCK cdilock.strict-recovery needs one server's run_id or replication id in INFO: allow that command, and use no proxy that shards");
        }
        if (warned.compareAndSet(false, true)) {
            LOG.log(
                    Level.WARNING,
                    (varying.isProven()
                                    ? "A proxy has INFO answered by several servers"
                                    : "Redis does not show its identity in INFO")
                            + ", so locks are not recovered after a failover, or a restart from a snapshot: a second"
                            + " holder can then enter before the first is told. Let the primary answer INFO");
        }
        ServerInfo hidden = ServerInfo.hidden(infoText);
        return new Greeting(null, known.greeted(address, hidden, readRecord(connection, address, hidden)), false);
    }

    private Greeting greet(RedisConnection connection, HostAndPort address, ServerInfo info) {
        if (address.equals(Topology.UNNAMED) && !varying.isProven() && !varying.wasRecorded(info.identity())) {
            varying.sampled(sampleIdentities(connection));
        }
        if (varying.isProven()) {
            return withoutIdentity(connection, address, info.text());
        }
        if (info.isReadOnlyReplica()) {
            // A promotion would leave this connection open, and it could then get a grant in the recovery window.
            throw new JedisDataException("READONLY the server is a read only replica");
        }
        Window window = readRecord(connection, address, info);
        if (varying.isProven()) {
            return withoutIdentity(connection, address, info.text());
        }
        return new Greeting(info, known.greeted(address, info, window), strict);
    }

    private List<String> sampleIdentities(RedisConnection connection) {
        for (int i = 0; i < IDENTITY_SAMPLES; i++) {
            connection.write(new CommandArguments(Command.INFO));
        }
        connection.flush();
        return connection.read(IDENTITY_SAMPLES, limits.timeoutMillis()).stream()
                .map(ServerInfo::parse)
                .filter(Objects::nonNull)
                .map(ServerInfo::identity)
                .toList();
    }

    /** Returns null if the server cannot keep a record: it has no bucket, or refuses scripts as it will refuse locks. */
    private @Nullable Window readRecord(RedisConnection connection, HostAndPort address, ServerInfo info) {
        long window = mayHaveLostLocks(connection, address, info) ? leastWindow(info) : 0;
        // Other nodes come to a primary that was only added to a Cluster when they first need it.
        boolean isAdded = topology.isCluster() && !known.hasGreeted(address) && info.promotedFrom() == null;
        for (int bucket = ownBucketFrom(0, connection);
                bucket < Keys.BUCKETS;
                bucket = ownBucketFrom(bucket + 1, connection)) {
            try {
                long askedAt = scheduler.now();
                List<?> reply = (List<?>) connection.exchange(
                        roster.greeting(bucket, info.identity(), window, !isAdded), limits.timeoutMillis());
                if (address.equals(Topology.UNNAMED)) {
                    varying.recorded(info.identity(), Replies.isYes(reply.get(5)), scheduler.now());
                }
                hasReadARecord = true;
                roster.read(address, reply, scheduler.now());
                return new Window(bucket, keys.recordOf(bucket), reply, askedAt, scheduler.now());
            } catch (JedisDataException refusal) {
                boolean hasJustMoved = Errors.isAboutAMovingSlot(refusal) && topology.isCluster();
                if (!hasJustMoved && (strict || mayPass(refusal) || refusal instanceof JedisRedirectionException)) {
                    throw refusal;
                }
                if (!hasJustMoved) {
                    return null;
                }
            }
        }
        return null;
    }

    /** Asks the server itself, since nodes whose tables of slots differ must still find the same record. */
    private int ownBucketFrom(int first, RedisConnection connection) {
        if (!topology.isCluster()) {
            return first;
        }
        for (int from = first; from < Keys.BUCKETS; from += BUCKETS_AT_ONCE) {
            int count = Math.min(BUCKETS_AT_ONCE, Keys.BUCKETS - from);
            for (int i = 0; i < count; i++) {
                connection.write(new CommandArguments(Command.GET).add(keys.recordOf(from + i)));
            }
            connection.flush();
            List<Object> replies = connection.read(count, limits.timeoutMillis());
            for (int i = 0; i < count; i++) {
                if (!(replies.get(i) instanceof JedisRedirectionException)) {
                    return from + i;
                }
            }
        }
        return Keys.BUCKETS;
    }

    /** Judges a server in case it has no record of its own. A new node cannot tell an emptied server from a fresh one. */
    private boolean mayHaveLostLocks(RedisConnection connection, HostAndPort address, ServerInfo info) {
        if (strict || known.isSuccessor(address, info)) {
            return true;
        }
        if (!known.hasGreeted(address)) {
            return !info.isNewInTheTestKit();
        }
        Window before = known.windowAt(address);
        if (before == null || !topology.isCluster()) {
            // A primary of a Cluster may have had no slot to keep a record in.
            return !topology.isCluster();
        }
        // A record that has moved with its slot is no loss.
        connection.write(new CommandArguments(Command.GET).add(before.key));
        connection.flush();
        return connection.read(1, limits.timeoutMillis()).get(0) == null;
    }

    /** Strict recovery relies on no roster, so it also waits out what a primary that was replaced may still grant. */
    private long leastWindow(ServerInfo info) {
        boolean mayHaveARival = strict && topology.sentinels() != null && info.promotedFrom() != null;
        return mayHaveARival ? Math.max(windowMillis, Store.COVERED_MILLIS) : windowMillis;
    }
}
