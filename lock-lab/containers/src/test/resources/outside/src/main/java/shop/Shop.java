package shop;

import dev.cdilock.LockBusyException;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import redis.clients.jedis.JedisPool;

/** A whole application with no JTA, JAX-RS or MicroProfile. */
@ApplicationScoped
public class Shop {
    @Inject
    Locks locks;

    @Produces
    @Singleton
    static JedisPool pool() {
        return new JedisPool("127.0.0.1", Integer.getInteger("redis.port"));
    }

    @Locked(value = "dish:{dishId}", maxWait = "3s")
    public boolean order(long dishId) {
        return locks.current().isValid();
    }

    public static void main(String[] args) {
        try (SeContainer container = SeContainerInitializer.newInstance().initialize()) {
            Shop shop = container.select(Shop.class).get();
            for (long dishId = 1; dishId <= 2; dishId++) {
                try {
                    System.out.println("dish " + dishId + " ordered under a lease: " + shop.order(dishId));
                } catch (LockBusyException busy) {
                    System.out.println(busy.lockName() + " is busy");
                }
            }
        }
    }
}
