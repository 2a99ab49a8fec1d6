package dev.cdilock.internal.redis.connect;

import java.util.function.Supplier;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.ClientSetInfoConfig;
import redis.clients.jedis.JedisClientConfig;
import redis.clients.jedis.RedisCredentials;
import redis.clients.jedis.RedisProtocol;

/**
 * How to connect to a Redis that the settings name. Unless asked to, it sends neither {@code HELLO} nor {@code CLIENT},
 * on which some proxies hang up. Jedis's own builder cannot say that in a way that every version has.
 *
 * @param trust null for the JVM's trust store
 */
@SuppressWarnings("deprecation") // SslOptions would ignore the JVM's default SSLContext, and Jedis 5 lacks it
record ClientConfig(
        Login login,
        boolean tls,
        @Nullable SSLSocketFactory trust,
        int database,
        @Nullable String clientName,
        boolean resp3)
        implements JedisClientConfig {

    @Override
    public Supplier<RedisCredentials> getCredentialsProvider() {
        return login;
    }

    @Override
    public int getDatabase() {
        return database;
    }

    @Override
    public @Nullable String getClientName() {
        return clientName;
    }

    @Override
    public ClientSetInfoConfig getClientSetInfoConfig() {
        return ClientSetInfoConfig.DISABLED;
    }

    @Override
    public @Nullable RedisProtocol getRedisProtocol() {
        return resp3 ? RedisProtocol.RESP3 : null;
    }

    @Override
    public boolean isAutoNegotiateProtocol() {
        return false;
    }

    @Override
    public boolean isSsl() {
        return tls;
    }

    @Override
    public @Nullable SSLSocketFactory getSslSocketFactory() {
        return trust;
    }

    @Override
    public SSLParameters getSslParameters() {
        SSLParameters checkHostName = new SSLParameters();
        checkHostName.setEndpointIdentificationAlgorithm("HTTPS");
        return checkHostName;
    }
}
