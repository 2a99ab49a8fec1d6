package dev.cdilock.internal.redis;

import java.net.URI;
import javax.net.ssl.SSLParameters;
import redis.clients.jedis.ConnectionFactory;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol;

/** Reads {@code redis[s]://[[user]:password@]host[:port][/database]}. No message repeats the URL: it has a password. */
final class RedisUrl {
    private RedisUrl() {}

    @SuppressWarnings("deprecation") // SslOptions would ignore the JVM's default SSLContext
    static ConnectionFactory factory(URI url) {
        boolean tls = "rediss".equalsIgnoreCase(url.getScheme());
        require(tls || "redis".equalsIgnoreCase(url.getScheme()), "must start with redis:// or rediss://");
        require(url.getHost() != null, "has no valid host name; percent-encode any @ : / ? # in the password");
        require(url.getQuery() == null && url.getFragment() == null, "takes nothing after the database number");
        require(url.getPath().matches("/?|/\\d{1,9}"), "may have only a database number as its path");
        require(url.getPort() != 0 && url.getPort() <= 65_535, "has a port outside 1 to 65535");

        DefaultJedisClientConfig.Builder config = DefaultJedisClientConfig.builder();
        if (url.getUserInfo() != null) {
            String[] credentials = url.getUserInfo().split(":", 2);
            require(credentials.length == 2, "needs a colon before the password, as in redis://:password@host");
            config.user(credentials[0].isEmpty() ? null : credentials[0]).password(credentials[1]);
        }
        if (url.getPath().length() > 1) {
            config.database(Integer.parseInt(url.getPath().substring(1)));
        }
        if (tls) {
            SSLParameters checkHostName = new SSLParameters();
            checkHostName.setEndpointIdentificationAlgorithm("HTTPS");
            config.ssl(true).sslParameters(checkHostName);
        }
        int port = url.getPort() < 0 ? Protocol.DEFAULT_PORT : url.getPort();
        return new ConnectionFactory(new HostAndPort(url.getHost(), port), config.build());
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException("The Redis URL (cdilock.redis.url) " + otherwise);
        }
    }
}
