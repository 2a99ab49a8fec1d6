package dev.cdilock.internal.redis.connect;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.Socket;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.RedisCredentials;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.providers.SentineledConnectionProvider;
import redis.clients.jedis.util.Pool;

/** What some or all of Jedis's versions have no public way to. {@link JedisVersion} has checked that it is there. */
final class JedisInternals {
    private static final boolean CAN_FORCE_DISCONNECT = Stream.of(Connection.class.getMethods())
            .anyMatch(method -> method.getName().equals("forceDisconnect"));
    private static final @Nullable Field SOCKET = field(Connection.class, "socket");

    /** Jedis 5 has no tokens, and no such field. */
    private static final @Nullable Field RENEWED_CREDENTIALS = field(Connection.class, "currentCredentials");

    private JedisInternals() {}

    static @Nullable Object providerOf(UnifiedJedis client) {
        return read(field(UnifiedJedis.class, "provider"), client);
    }

    static Pool<?> poolOf(SentineledConnectionProvider provider) {
        return (Pool<?>) value(SentineledConnectionProvider.class, "pool", provider);
    }

    static Sentinels sentinelsOf(SentineledConnectionProvider provider) {
        Class<?> type = SentineledConnectionProvider.class;
        List<HostAndPort> addresses = ((Collection<?>) value(type, "sentinelListeners", provider))
                .stream()
                        .map(listener -> (HostAndPort) value(listener.getClass(), "node", listener))
                        .toList();
        return new Sentinels(
                addresses,
                (JedisClientConfig) value(type, "sentinelClientConfig", provider),
                (String) value(type, "masterName", provider),
                primary -> announce(type, provider, poolOf(provider), primary));
    }

    @SuppressWarnings("deprecation") // applications still produce the pool
    static Sentinels sentinelsOf(JedisSentinelPool pool) {
        Class<?> type = JedisSentinelPool.class;
        List<?> listeners = List.copyOf((Collection<?>) value(type, "masterListeners", pool));
        Class<?> listener = listeners.get(0).getClass();
        List<HostAndPort> addresses = listeners.stream()
                .map(each -> new HostAndPort(
                        (String) value(listener, "host", each), (Integer) value(listener, "port", each)))
                .toList();
        return new Sentinels(
                addresses,
                (JedisClientConfig) value(type, "sentinelClientConfig", pool),
                (String) value(listener, "masterName", listeners.get(0)),
                primary -> announce(type, pool, pool, primary));
    }

    /** Does what the client's own listener does. A closed client is left alone, as it would open a pool again. */
    private static void announce(Class<?> type, Object client, Pool<?> pool, HostAndPort primary) {
        try {
            if (!pool.isClosed()) {
                Method initMaster = type.getDeclaredMethod("initMaster", HostAndPort.class);
                initMaster.setAccessible(true);
                initMaster.invoke(client, primary);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The Sentinel client could not be moved to " + primary, e);
        }
    }

    private static Object value(Class<?> type, String name, Object owner) {
        return Objects.requireNonNull(read(field(type, name), owner), name);
    }

    /** Unlike {@code disconnect}, it does not flush, which would block or mix with another thread's write. */
    static void closeSocket(Connection connection) throws IOException {
        if (CAN_FORCE_DISCONNECT) {
            connection.forceDisconnect();
        } else {
            connection.setBroken();
            if (read(SOCKET, connection) instanceof Socket socket) {
                socket.close();
            }
        }
    }

    /**
     * Returns, once, the access token that the client has left with the connection. Jedis itself sends it only when a
     * connection is in its pool, and then waits for the reply.
     */
    static @Nullable RedisCredentials takeRenewedCredentials(Connection connection) {
        return read(RENEWED_CREDENTIALS, connection) instanceof AtomicReference<?> pending
                ? (RedisCredentials) pending.getAndSet(null)
                : null;
    }

    private static @Nullable Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException absent) {
            return null;
        }
    }

    private static @Nullable Object read(@Nullable Field field, Object owner) {
        try {
            return field == null ? null : field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
