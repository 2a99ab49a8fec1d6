package dev.cdilock.cli;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.connect.Clients;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.RedisConnection;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** The primaries that the settings lead to, with one connection to each. Failures are Jedis's exceptions. */
final class Servers implements AutoCloseable {
    private static final int MOST_REDIRECTS = 8;

    private final Topology found;
    private final Keys keys;
    private final int timeoutMillis;
    private final Map<HostAndPort, RedisConnection> connections = new HashMap<>();
    private Topology topology;

    private Servers(Topology found, LockSettings settings) {
        this.found = found;
        keys = new Keys(settings.prefix());
        timeoutMillis = Limits.of(settings).timeoutMillis();
        topology = present(found, timeoutMillis);
    }

    static Servers find(LockSettings settings) {
        try {
            return new Servers(Clients.find(settings), settings);
        } catch (IllegalArgumentException e) {
            throw new BadInput(e);
        }
    }

    /** Finds out where the primaries are now. An idle connection may have ended, or lead to a host name's old server. */
    void refresh() {
        disconnect();
        found.refresh(Topology.UNNAMED);
        topology = present(found, timeoutMillis);
    }

    private static Topology present(Topology found, int timeoutMillis) {
        return SentinelVote.of(found, timeoutMillis)
                .map(vote -> vote.applyTo(found))
                .orElse(found);
    }

    Topology topology() {
        return topology;
    }

    Keys keys() {
        return keys;
    }

    int timeoutMillis() {
        return timeoutMillis;
    }

    /** An error reply is thrown. */
    Object ask(HostAndPort server, CommandArguments command) {
        return orThrow(askAll(server, List.of(command)).get(0));
    }

    /** Makes one round trip. An error reply is an exception in the list. */
    List<Object> askAll(HostAndPort server, List<CommandArguments> commands) {
        RedisConnection connection = connections.computeIfAbsent(server, this::connect);
        try {
            commands.forEach(connection::write);
            connection.flush();
            List<Object> replies = new ArrayList<>();
            while (replies.size() < commands.size()) {
                replies.addAll(connection.read(1, timeoutMillis));
            }
            return replies;
        } catch (JedisConnectionException broken) {
            connection.cut();
            connections.remove(server);
            throw server.equals(Topology.UNNAMED)
                    ? broken
                    : new JedisConnectionException(server + ": " + broken.getMessage(), broken.getCause());
        }
    }

    /** Follows a Cluster's redirects, each of which says that the command did not run. Nothing else is sent twice. */
    Object askOwner(int bucket, CommandArguments command) {
        Object reply = askAll(topology.primary(bucket), List.of(command)).get(0);
        for (int redirects = 0;
                redirects < MOST_REDIRECTS && topology.isCluster() && reply instanceof JedisRedirectionException moved;
                redirects++) {
            if (moved instanceof JedisAskDataException) {
                ask(moved.getTargetNode(), new CommandArguments(Command.ASKING));
            } else {
                topology.moved(bucket, moved.getTargetNode());
            }
            reply = askAll(moved.getTargetNode(), List.of(command)).get(0);
        }
        return orThrow(reply);
    }

    /**
     * Throws unless the first {@code count} buckets can be read. A Cluster that keeps {@code CLUSTER SLOTS} from the user
     * passes for one server, which has only some of the locks.
     */
    void requireBuckets(int count) {
        IntFunction<CommandArguments> read = bucket -> new CommandArguments(Command.GET).add(keys.absentKeyOf(bucket));
        IntStream.range(0, count)
                .boxed()
                .collect(Collectors.groupingBy(topology::primary))
                .forEach((server, buckets) -> {
                    List<Object> replies =
                            askAll(server, buckets.stream().map(read::apply).toList());
                    for (int i = 0; i < replies.size(); i++) {
                        if (replies.get(i) instanceof JedisDataException) {
                            askOwner(buckets.get(i), read.apply(buckets.get(i)));
                        }
                    }
                });
    }

    /** Opens a connection that the caller must cut. */
    RedisConnection connect(HostAndPort server) {
        try {
            return new RedisConnection(topology.connect(server));
        } catch (JedisException e) {
            throw e;
        } catch (Exception e) {
            throw new JedisConnectionException(e);
        }
    }

    private static Object orThrow(Object reply) {
        if (reply instanceof JedisDataException refusal) {
            throw refusal;
        }
        return reply;
    }

    private void disconnect() {
        connections.values().forEach(RedisConnection::cut);
        connections.clear();
    }

    @Override
    public void close() {
        disconnect();
        found.close();
    }
}
