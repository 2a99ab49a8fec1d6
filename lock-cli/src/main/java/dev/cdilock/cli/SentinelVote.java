package dev.cdilock.cli;

import dev.cdilock.internal.redis.connect.RedisConnection;
import dev.cdilock.internal.redis.connect.Sentinels;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Replies;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisException;

/**
 * What the Sentinels say is the primary. Jedis believes any one of them, and one that was cut off names a primary that the
 * nodes have left.
 *
 * @param answers one for each Sentinel that answered
 */
record SentinelVote(Sentinels sentinels, List<HostAndPort> answers) {
    /** Empty if there are no Sentinels. */
    static Optional<SentinelVote> of(Topology topology, int timeoutMillis) {
        return Optional.ofNullable(topology.sentinels())
                .map(sentinels -> new SentinelVote(
                        sentinels,
                        sentinels.addresses().stream()
                                .flatMap(address -> ask(sentinels, address, timeoutMillis).stream())
                                .toList()));
    }

    private static Optional<HostAndPort> ask(Sentinels sentinels, HostAndPort address, int timeoutMillis) {
        try (Connection connection = new Connection(address, sentinels.config())) {
            Object reply =
                    new RedisConnection(connection).exchange(Sentinels.question(sentinels.master()), timeoutMillis);
            return reply instanceof List<?> primary
                    ? Optional.of(new HostAndPort(
                            Replies.text(primary.get(0)), Integer.parseInt(Replies.text(primary.get(1)))))
                    : Optional.empty();
        } catch (JedisException noAnswer) {
            return Optional.empty();
        }
    }

    int votesFor(HostAndPort primary) {
        return Collections.frequency(answers, primary);
    }

    /** Returns the topology with the primary that most name. Jedis's own would go on moving as each Sentinel answers. */
    Topology applyTo(Topology jedis) {
        HostAndPort primary =
                answers.stream().max(Comparator.comparingInt(this::votesFor)).orElse(jedis.primary(0));
        return new Topology() {
            @Override
            public HostAndPort primary(int bucket) {
                return primary;
            }

            @Override
            public List<HostAndPort> primaries() {
                return List.of(primary);
            }

            @Override
            public Connection connect(HostAndPort address) throws Exception {
                return jedis.connect(address);
            }

            @Override
            public Sentinels sentinels() {
                return sentinels;
            }
        };
    }
}
