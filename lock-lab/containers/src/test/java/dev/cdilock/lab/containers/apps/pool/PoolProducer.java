package dev.cdilock.lab.containers.apps.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import redis.clients.jedis.JedisPool;

/** All that an application writes to set the library up. */
@ApplicationScoped
@SuppressWarnings("deprecation") // JedisPool is what most applications have.
public class PoolProducer {
    @Produces
    @Singleton
    JedisPool pool() throws IOException {
        try (InputStream port = PoolProducer.class.getResourceAsStream("/redis.port")) {
            return new JedisPool("127.0.0.1", Integer.parseInt(new String(port.readAllBytes(), UTF_8).strip()));
        }
    }

    void close(@Disposes JedisPool pool) {
        pool.close();
    }
}
