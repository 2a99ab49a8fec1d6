package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.client.ClientKind;

/** The three ways to run Redis. Clients alternate between the two Jedis classes for each. */
enum Topology {
    STANDALONE(ClientKind.JEDIS_POOL, ClientKind.REDIS_CLIENT),
    SENTINEL(ClientKind.JEDIS_SENTINEL_POOL, ClientKind.REDIS_SENTINEL_CLIENT),
    CLUSTER(ClientKind.JEDIS_CLUSTER, ClientKind.REDIS_CLUSTER_CLIENT);

    private final ClientKind even;
    private final ClientKind odd;

    Topology(ClientKind even, ClientKind odd) {
        this.even = even;
        this.odd = odd;
    }

    ClientKind clientKind(int client) {
        return client % 2 == 0 ? even : odd;
    }

    Servers start(Losses losses) {
        return switch (this) {
            case STANDALONE -> new StandaloneServer(losses);
            case SENTINEL -> new SentinelServers(losses);
            case CLUSTER -> new ClusterServers(losses);
        };
    }
}
