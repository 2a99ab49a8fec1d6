package dev.cdilock.sample;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.net.URI;
import java.time.Duration;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPoolConfig;

/** The application's pool serves its cache, and tells cdi-lock where Redis is. The library needs no other set-up. */
@ApplicationScoped
class Connections {
    @Produces
    @PersistenceContext
    @SuppressWarnings("NullAway.Init") // The container sets it.
    EntityManager database;

    @Produces
    @Singleton // A JedisPool cannot be proxied, which rules out @ApplicationScoped.
    JedisPool redis(@ConfigProperty(name = "sample.redis.url") String url) {
        JedisPoolConfig config = new JedisPoolConfig();
        config.setMaxTotal(32);
        config.setMaxIdle(32);
        config.setMaxWait(Duration.ofSeconds(2)); // The default is to wait for ever.
        return new JedisPool(config, URI.create(url));
    }

    void close(@Disposes JedisPool pool) {
        pool.close();
    }
}
