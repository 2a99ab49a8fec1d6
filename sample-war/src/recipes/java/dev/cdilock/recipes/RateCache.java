package dev.cdilock.recipes;

import dev.cdilock.Lease;
import dev.cdilock.Locks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.Optional;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.params.SetParams;

@ApplicationScoped
public class RateCache {
    @Inject
    RateService service;

    @Inject
    JedisPool pool;

    @Inject
    Locks locks;

    public String rate(String currency) {
        String key = "rate:" + currency;
        return locks.named(key).fillOnce(() -> lookUp(key), lease -> store(key, service.fetch(currency), lease));
    }

    private Optional<String> lookUp(String key) {
        try (Jedis redis = pool.getResource()) {
            return Optional.ofNullable(redis.get(key));
        }
    }

    private String store(String key, String rate, Lease lease) {
        lease.ensureValid();
        try (Jedis redis = pool.getResource()) {
            redis.set(key, rate, SetParams.setParams().nx().ex(60)); // NX: a late loader replaces nothing.
            return rate;
        }
    }
}
