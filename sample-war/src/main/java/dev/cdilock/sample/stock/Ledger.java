package dev.cdilock.sample.stock;

import dev.cdilock.Locks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The transactions on a dish. They run under the {@link Kitchen}'s lock.
 *
 * <p>A write drops the cached stock before it commits, so a crash leaves a miss and never a stale number.
 */
@ApplicationScoped
@Transactional
class Ledger {
    @Inject
    EntityManager database;

    @Inject
    StockCache cache;

    @Inject
    Locks locks;

    public Receipt sell(long dishId, int quantity) {
        Sale sale = new Sale(dishId, quantity);
        int remaining = require(dishId).take(quantity);
        database.persist(sale);
        cache.drop(dishId, token(dishId));
        return new Receipt(sale.id(), remaining);
    }

    public List<SoldLine> sell(Basket basket) {
        List<SoldLine> sold = new ArrayList<>();
        for (Basket.Line line : basket.lines()) {
            Receipt receipt = sell(line.dishId(), line.quantity());
            sold.add(new SoldLine(line.dishId(), receipt.orderId(), receipt.remaining()));
        }
        return sold;
    }

    /** Throws a {@code PersistenceException}, and sells nothing, if the key is taken. */
    public List<SoldLine> sell(OrderKey key, Basket basket) {
        List<SoldLine> sold = sell(basket);
        database.persist(new KeyedOrder(key, sold, Instant.now()));
        database.flush();
        return sold;
    }

    /** Returns what an earlier copy of this order was told. */
    public Optional<List<SoldLine>> soldUnder(OrderKey key) {
        return Optional.ofNullable(database.find(KeyedOrder.class, key.value())).map(order -> order.answerTo(key));
    }

    public boolean put(long dishId, String name, int stock) {
        Dish dish = database.find(Dish.class, dishId);
        if (dish == null) {
            database.persist(new Dish(dishId, name, stock));
        } else {
            dish.replace(name, stock);
        }
        cache.drop(dishId, token(dishId));
        return dish == null;
    }

    public int add(long dishId, int quantity) {
        int stock = require(dishId).add(quantity);
        cache.drop(dishId, token(dishId));
        return stock;
    }

    public int load(long dishId) {
        return require(dishId).load();
    }

    /** It rolls the transaction back, so ids that callers make up leave no row in the library's fence. */
    private Dish require(long dishId) {
        Dish dish = database.find(Dish.class, dishId);
        if (dish == null) {
            throw new UnknownDishException(dishId);
        }
        return dish;
    }

    private long token(long dishId) {
        return locks.current().fencingToken(Dish.lockName(dishId));
    }
}
