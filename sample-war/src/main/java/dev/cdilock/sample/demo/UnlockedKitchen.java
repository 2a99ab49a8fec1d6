package dev.cdilock.sample.demo;

import dev.cdilock.sample.stock.Dish;
import dev.cdilock.sample.stock.Sale;
import dev.cdilock.sample.stock.Stock;
import dev.cdilock.sample.stock.StockCache;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;

/** The kitchen's steps with no lock, so it is wrong on purpose. Nothing in it is slowed down to make that show. */
@ApplicationScoped
@Transactional
class UnlockedKitchen {
    @Inject
    EntityManager database;

    @Inject
    StockCache cache;

    public void order(long dishId) {
        database.find(Dish.class, dishId).take(1);
        database.persist(new Sale(dishId, 1));
        cache.evict(dishId);
    }

    /** Sells one portion of the stock as it was before the fault, whatever has become of it. False if it was sold out. */
    public boolean orderThrough(Faults.Fault fault, long dishId) throws Exception {
        Dish dish = database.find(Dish.class, dishId);
        if (dish.isSoldOut()) {
            return false;
        }
        fault.happen();
        order(dishId);
        return true;
    }

    /** The database does the counting, or the race would also lose counts. */
    public Stock fill(long dishId) {
        int stock = database.createQuery("select d.stock from Dish d where d.id = :id", Integer.class)
                .setParameter("id", dishId)
                .getSingleResult();
        database.createQuery("update Dish d set d.loads = d.loads + 1 where d.id = :id")
                .setParameter("id", dishId)
                .executeUpdate();
        cache.store(dishId, stock, 0);
        return new Stock(dishId, stock, "database");
    }
}
