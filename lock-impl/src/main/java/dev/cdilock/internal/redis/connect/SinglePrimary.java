package dev.cdilock.internal.redis.connect;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;

/** A standalone server, or the primary that the user's Sentinel client follows. */
record SinglePrimary(
        Supplier<HostAndPort> current,
        Connector connector,
        @Nullable Sentinels sentinels) implements Topology {
    interface Connector {
        Connection connect(HostAndPort address) throws Exception;
    }

    static SinglePrimary standalone(Callable<Connection> factory) {
        return new SinglePrimary(() -> UNNAMED, address -> factory.call(), null);
    }

    @Override
    public HostAndPort primary(int bucket) {
        return current.get();
    }

    @Override
    public List<HostAndPort> primaries() {
        return List.of(current.get());
    }

    @Override
    public Connection connect(HostAndPort address) throws Exception {
        return connector.connect(address);
    }
}
