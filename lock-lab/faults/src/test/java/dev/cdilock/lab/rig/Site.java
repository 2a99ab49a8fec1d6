package dev.cdilock.lab.rig;

import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import redis.clients.jedis.HostAndPort;

/**
 * A Redis deployment: where clients connect, and a way to look inside.
 *
 * @param primaries the servers that hold the data now
 */
public record Site(
        Topology topology, Set<HostAndPort> seeds, String masterName, Supplier<List<RedisServer>> primaries) {
    public static Site of(RedisServer server) {
        return new Site(Topology.STANDALONE, addresses(List.of(server)), "", () -> List.of(server));
    }

    public static Site of(RedisSentinels group) {
        return new Site(
                Topology.SENTINEL, addresses(group.sentinels()), group.masterName(), () -> List.of(group.primary()));
    }

    public static Site of(RedisCluster cluster) {
        return new Site(
                Topology.CLUSTER,
                addresses(cluster.nodes()),
                "",
                () -> cluster.nodes().stream()
                        .filter(node -> words(node.command("ROLE")).get(0).equals("master"))
                        .toList());
    }

    public static HostAndPort address(int port) {
        return new HostAndPort("127.0.0.1", port);
    }

    /** The elements of a reply, as text. */
    public static List<String> words(Object reply) {
        return ((List<?>) reply).stream().map(String::valueOf).toList();
    }

    /** The same standalone server, reached at another port. */
    public Site via(int port) {
        return new Site(topology, Set.of(address(port)), masterName, primaries);
    }

    public List<String> keys(String prefix) {
        return onEveryPrimary("KEYS", prefix + "[:.]*").stream()
                .flatMap(keys -> words(keys).stream())
                .toList();
    }

    /** All keys but the token counters and the primaries' records and rosters, which last by design. */
    public List<String> lockKeys(String prefix) {
        return keys(prefix).stream()
                .filter(key -> !key.matches("[^{]*\\{\\d+}:(token|primary|nodes):"))
                .toList();
    }

    public RedisServer serverOf(String key) {
        return primaries.get().stream()
                .filter(server -> words(server.command("KEYS", key)).contains(key))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No primary has the key " + key));
    }

    public void delete(String key) {
        serverOf(key).command("DEL", key);
    }

    public List<Object> onEveryPrimary(String... command) {
        return primaries.get().stream()
                .<Object>map(server -> server.command(command))
                .toList();
    }

    private static Set<HostAndPort> addresses(List<RedisServer> servers) {
        return servers.stream().map(server -> address(server.port())).collect(Collectors.toSet());
    }
}
