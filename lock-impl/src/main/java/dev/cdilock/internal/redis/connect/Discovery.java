package dev.cdilock.internal.redis.connect;

import dev.cdilock.internal.redis.connect.LateTopology.Found;
import dev.cdilock.internal.redis.script.Keys;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.providers.ClusterConnectionProvider;
import redis.clients.jedis.providers.SentineledConnectionProvider;

/**
 * Asks a {@link Destination}'s hosts what they are. It asks before it makes one of Jedis's providers, since those hide
 * why they failed.
 */
final class Discovery {
    private final Destination destination;
    private final Keys keys;

    Discovery(Destination destination, Keys keys) {
        this.destination = destination;
        this.keys = keys;
    }

    /** Blocks. If no host helps, it throws a host's refusal, or else why the last one was not reached. */
    Found find() {
        String master = destination.master();
        JedisException failure = null;
        for (HostAndPort seed : destination.seeds()) {
            try {
                return master == null ? askServer(seed) : askSentinel(seed, master);
            } catch (JedisException e) {
                failure = failure instanceof JedisDataException ? failure : e;
            }
        }
        throw Objects.requireNonNull(failure);
    }

    private Found askSentinel(HostAndPort seed, String master) {
        Object primary;
        try (Connection sentinel = new Connection(seed, destination.sentinelConfig())) {
            primary = sentinel.executeCommand(Sentinels.question(master));
        } catch (JedisDataException refusal) {
            throw Errors.explained(
                    refusal, "that is the Sentinel at " + seed + ", which takes the login in cdilock.redis.sentinel.*");
        }
        if (primary == null) {
            throw new JedisDataException("CDILOCK the Sentinel at " + seed + " knows no master of the given name");
        }
        SentineledConnectionProvider provider = new SentineledConnectionProvider(
                master, destination.config(), poolConfig(), seedsFrom(seed), destination.sentinelConfig());
        return new Found(
                new SinglePrimary(provider::getCurrentMaster, this::connect, JedisInternals.sentinelsOf(provider)),
                provider::close);
    }

    private Found askServer(HostAndPort seed) {
        try (Connection server = connect(seed)) {
            if (destination.seeds().size() > 1) {
                requireCluster(server);
            } else if (!isOneOfSeveralNodes(server)) {
                return new Found(SinglePrimary.standalone(() -> connect(seed)), () -> {});
            }
        }
        ClusterConnectionProvider provider =
                new ClusterConnectionProvider(seedsFrom(seed), destination.config(), poolConfig());
        return new Found(new ClusterSlots(provider), provider::close);
    }

    /** Taking one of several servers would give nodes that chose differently their own locks. */
    private static void requireCluster(Connection server) {
        try {
            slots(server);
        } catch (JedisDataException refusal) {
            throw Errors.isAboutTheServersState(refusal)
                    ? refusal
                    : Errors.explained(refusal, "CDILOCK takes several hosts for a Cluster, unless a master is named");
        }
    }

    /**
     * A script with keys of two slots is a question that the smallest ACL and every proxy allow. A Cluster of one node is
     * used as a standalone server, since the address that it announces may be out of reach.
     */
    private boolean isOneOfSeveralNodes(Connection server) {
        try {
            server.executeCommand(new CommandArguments(Command.EVAL)
                    .add("return 0")
                    .add(2)
                    .add(keys.absentKeyOf(0))
                    .add(keys.absentKeyOf(1)));
            return false;
        } catch (JedisDataException refusal) {
            if (Errors.isAboutTheServersState(refusal)) {
                throw refusal;
            }
            return String.valueOf(refusal.getMessage()).contains("CROSSSLOT") && listsSeveralNodes(server);
        }
    }

    /** A range of slots is its two ends and its nodes. A proxy that shards by itself refuses the question. */
    private static boolean listsSeveralNodes(Connection server) {
        try {
            List<?> ranges = slots(server);
            return ranges.size() != 1 || ((List<?>) ranges.get(0)).size() > 3;
        } catch (JedisDataException refusal) {
            if (Errors.isAboutTheServersState(refusal)) {
                throw refusal;
            }
            return false;
        }
    }

    private static List<?> slots(Connection server) {
        return (List<?>) server.executeCommand(new CommandArguments(Command.CLUSTER).add("SLOTS"));
    }

    private Connection connect(HostAndPort address) {
        return new Connection(address, destination.config());
    }

    private Set<HostAndPort> seedsFrom(HostAndPort first) {
        Set<HostAndPort> seeds = new LinkedHashSet<>(List.of(first));
        seeds.addAll(destination.seeds());
        return seeds;
    }

    private static GenericObjectPoolConfig<Connection> poolConfig() {
        GenericObjectPoolConfig<Connection> config = new GenericObjectPoolConfig<>();
        config.setJmxEnabled(false);
        return config;
    }
}
