package dev.cdilock.internal.redis.connect;

import java.util.List;
import java.util.function.Consumer;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.Protocol.Command;

/**
 * The Sentinels that a Jedis client knows.
 *
 * @param master the name under which they know the primary
 * @param announce tells the client of a new primary, as a Sentinel's announcement would
 */
public record Sentinels(
        List<HostAndPort> addresses, JedisClientConfig config, String master, Consumer<HostAndPort> announce) {
    /** Asks for the primary's address. */
    public static CommandArguments question(String master) {
        return new CommandArguments(Command.SENTINEL)
                .add("get-master-addr-by-name")
                .add(master);
    }
}
