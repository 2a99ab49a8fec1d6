package dev.cdilock.sample.stock;

import dev.cdilock.Locked;
import dev.cdilock.Locks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Keeps the cache in step with the database. Each method takes the dish's lock, has the {@link Ledger} commit, and then
 * caches the committed stock while it still holds the lock.
 */
@ApplicationScoped
public class Kitchen {
    @Inject
    Ledger ledger;

    @Inject
    StockCache cache;

    @Inject
    Locks locks;

    @Locked("dish:{dishId}")
    public Receipt order(long dishId, int quantity) {
        Receipt receipt = ledger.sell(dishId, quantity);
        cache.store(dishId, receipt.remaining(), token(dishId));
        return receipt;
    }

    /** Takes one lock per dish. The library sorts the names, so baskets in opposite orders cannot deadlock. */
    @Locked("dish:{basket.dishIds}")
    public List<SoldLine> order(Basket basket) {
        List<SoldLine> lines = ledger.sell(basket);
        lines.forEach(line -> cache.store(line.dishId(), line.remaining(), token(line.dishId())));
        return lines;
    }

    /** Creates or replaces a dish, and tells whether it is new. */
    @Locked("dish:{dishId}")
    public boolean put(long dishId, String name, int stock) {
        boolean created = ledger.put(dishId, name, stock);
        cache.store(dishId, stock, token(dishId));
        return created;
    }

    /** The second half of a double-checked fill: call it after a miss. */
    @Locked("dish:{dishId}")
    public Stock fill(long dishId) {
        Optional<Stock> cached = cache.find(dishId); // Whoever held the lock before may have stored it.
        if (cached.isPresent()) {
            return cached.get();
        }
        OptionalInt loaded = ledger.load(dishId);
        if (loaded.isEmpty()) {
            cache.storeAbsence(dishId, token(dishId));
            throw new UnknownDishException(dishId);
        }
        cache.store(dishId, loaded.getAsInt(), token(dishId));
        return new Stock(dishId, loaded.getAsInt(), "database");
    }

    private long token(long dishId) {
        return locks.current().fencingToken(Dish.lockName(dishId));
    }
}
