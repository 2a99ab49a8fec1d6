package dev.cdilock.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A primary, its replicas and three Sentinels, which take a server for dead after 2 s of silence. The Sentinels ask for
 * no password.
 */
public final class RedisSentinels implements AutoCloseable {
    private static final String MASTER_NAME = "locks";
    private static final int SENTINELS = 3;

    private final List<RedisServer> servers = new ArrayList<>();
    private final List<RedisServer> sentinels = new ArrayList<>();

    private RedisSentinels() {}

    /**
     * Starts them all, and returns once the Sentinels know each other and the replicas.
     *
     * @param extraArgs for the primary and the replicas, as in {@link RedisServer#start(String...)}
     */
    public static RedisSentinels start(int replicas, String... extraArgs) {
        if (replicas < 0) {
            throw new IllegalArgumentException("replicas must be 0 or more, not " + replicas);
        }
        RedisSentinels group = new RedisSentinels();
        try {
            group.launch(replicas, extraArgs);
            return group;
        } catch (RuntimeException e) {
            group.close();
            throw e;
        }
    }

    private void launch(int replicas, String... extraArgs) {
        RedisServer primary = RedisServer.start(extraArgs);
        servers.add(primary);
        while (servers.size() <= replicas) {
            servers.add(RedisServer.startReplicaOf(primary, extraArgs));
        }
        List<String> config = new ArrayList<>(List.of(
                "sentinel monitor %s %s %d 2".formatted(MASTER_NAME, Ports.HOST, primary.port()),
                "sentinel down-after-milliseconds " + MASTER_NAME + " 2000",
                "sentinel failover-timeout " + MASTER_NAME + " 4000",
                "sentinel parallel-syncs " + MASTER_NAME + " " + Math.max(1, replicas)));
        primary.password().ifPresent(password -> {
            config.add("sentinel auth-pass " + MASTER_NAME + " " + RedisServer.quoted(password));
            primary.command("CONFIG", "SET", "masterauth", password);
            primary.configure(List.of("masterauth " + RedisServer.quoted(password)));
        });
        while (sentinels.size() < SENTINELS) {
            sentinels.add(RedisServer.launchOnFreePort(config, List.of("--sentinel")));
        }
        for (RedisServer sentinel : sentinels) {
            Await.until(
                    "the Sentinels know each other and the replicas",
                    () -> field(sentinel, "num-other-sentinels") == SENTINELS - 1
                            && field(sentinel, "num-slaves") == replicas);
        }
    }

    /** Returns the name under which the Sentinels know the primary. */
    public String masterName() {
        return MASTER_NAME;
    }

    /** Returns the three Sentinels. */
    public List<RedisServer> sentinels() {
        return List.copyOf(sentinels);
    }

    /** Returns the server that the first running Sentinel takes for the primary now. */
    public RedisServer primary() {
        int port = field(runningSentinel(), "port");
        return servers.stream()
                .filter(server -> server.port() == port)
                .findFirst()
                .orElseThrow();
    }

    /** Returns the servers other than the {@link #primary}, running or not. */
    public List<RedisServer> replicas() {
        RedisServer primary = primary();
        return servers.stream().filter(server -> !server.equals(primary)).toList();
    }

    /**
     * Kills the primary, has a replica promoted without waiting for the Sentinels to notice, and restarts the old
     * primary as a replica. Writes that had not reached the promoted replica are lost.
     *
     * @return the new primary, once all running Sentinels name it and the running replicas follow it
     */
    public RedisServer failover() {
        if (replicas().stream().noneMatch(RedisServer::answers)) {
            throw new IllegalStateException("A failover needs a running replica");
        }
        RedisServer old = primary();
        old.kill();
        Await.until("a Sentinel promotes a replica", () -> {
            if (primary().equals(old)) {
                // Refused while a failover is under way or no replica is fit yet, and then asked again.
                runningSentinel().command("SENTINEL", "FAILOVER", MASTER_NAME);
                return false;
            }
            return true;
        });
        Await.until("the Sentinels agree on the primary", () -> namedPorts().size() == 1);
        old.configure(List.of(RedisServer.replicaOf(primary())));
        old.restart();
        Await.until(
                "the replicas follow the new primary",
                () -> replicas().stream().filter(RedisServer::answers).allMatch(replica -> replica.follows(primary())));
        return primary();
    }

    /** Closes every server. */
    @Override
    public void close() {
        sentinels.forEach(RedisServer::close);
        servers.forEach(RedisServer::close);
    }

    private Set<Integer> namedPorts() {
        return sentinels.stream()
                .filter(RedisServer::answers)
                .map(sentinel -> field(sentinel, "port"))
                .collect(Collectors.toSet());
    }

    private RedisServer runningSentinel() {
        return sentinels.stream()
                .filter(RedisServer::answers)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No Sentinel is running"));
    }

    private static int field(RedisServer sentinel, String name) {
        List<String> fields = Frame.words(sentinel.command("SENTINEL", "MASTER", MASTER_NAME));
        return Integer.parseInt(fields.get(fields.indexOf(name) + 1));
    }
}
