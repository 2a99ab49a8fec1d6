package dev.cdilock.lab.rig;

import static redis.clients.jedis.RedisProtocol.RESP2;
import static redis.clients.jedis.RedisProtocol.RESP3;

import java.util.List;
import java.util.stream.Stream;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisProtocol;

/** A kind of client and the protocol that it speaks. A URL has no say in that, so its protocol is null. */
public record Wiring(Client client, RedisProtocol protocol) {
    /** The test kit's store in memory, which needs no client. */
    public static final Wiring IN_MEMORY = new Wiring(null, null);

    /** The clients that the contract runs on, as the system property {@code cdilock.lab.clients} chooses. */
    public static List<Wiring> chosen() {
        String choice = System.getProperty("cdilock.lab.clients", "one-per-topology");
        return switch (choice) {
            case "one-per-topology" ->
                List.of(
                        new Wiring(Client.JEDIS_POOL, RESP2),
                        new Wiring(Client.REDIS_SENTINEL_CLIENT, RESP3),
                        new Wiring(Client.REDIS_CLUSTER_CLIENT, RESP3));
            case "cluster" -> List.of(new Wiring(Client.REDIS_CLUSTER_CLIENT, RESP3));
            case "memory" -> List.of(IN_MEMORY);
            case "all" -> Stream.concat(allClients(), Stream.of(IN_MEMORY)).toList();
            default ->
                throw new IllegalArgumentException(
                        "cdilock.lab.clients must be one-per-topology, cluster, memory or all, not " + choice);
        };
    }

    /** Those of {@link #chosen} that reach a Redis. */
    public static Stream<Wiring> chosenClients() {
        return chosen().stream().filter(wiring -> !wiring.isInMemory());
    }

    private static Stream<Wiring> allClients() {
        return Stream.of(Client.values())
                .flatMap(client -> client == Client.URL
                        ? Stream.of(new Wiring(client, null))
                        : Stream.of(new Wiring(client, RESP2), new Wiring(client, RESP3)));
    }

    public boolean isInMemory() {
        return client == null;
    }

    /** Starts a configuration whose timeouts are too long to end a wait that the library should end itself. */
    public static DefaultJedisClientConfig.Builder patient() {
        return DefaultJedisClientConfig.builder().timeoutMillis(20_000);
    }

    public DefaultJedisClientConfig.Builder config() {
        return patient().protocol(protocol);
    }

    @Override
    public String toString() {
        return isInMemory() ? "in memory" : protocol == null ? client.name() : client + " on " + protocol;
    }
}
