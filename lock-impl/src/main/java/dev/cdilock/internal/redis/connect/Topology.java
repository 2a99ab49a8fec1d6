package dev.cdilock.internal.redis.connect;

import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;

/** Where the primaries are, and how to connect to them. Only {@link #connect} and {@link #refresh} may block. */
public interface Topology {
    /** Stands for a standalone server, whose address only the user's factory knows, and for one not yet found. */
    HostAndPort UNNAMED = new HostAndPort("", 0);

    HostAndPort primary(int bucket);

    /** Never empty, and in an order that lasts while the primaries do. */
    List<HostAndPort> primaries();

    /** Makes a connection that is the library's own and counts against no pool. */
    Connection connect(HostAndPort address) throws Exception;

    /** Finds out where the primaries are now, without asking the one that is in trouble, if any is named. */
    default void refresh(HostAndPort suspect) {}

    /** Returns null unless Sentinels name the primary. */
    default @Nullable Sentinels sentinels() {
        return null;
    }

    default boolean isCluster() {
        return false;
    }

    /** Redis has said where a bucket is. */
    default void moved(int bucket, HostAndPort primary) {}

    /** Ends what the library has started for it, and never the application's client. */
    default void close() {}
}
