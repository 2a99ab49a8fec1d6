package dev.cdilock.sample.stock;

import dev.cdilock.Locked;
import dev.cdilock.Locks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.PersistenceException;
import java.util.List;
import java.util.Optional;

/**
 * Keeps the cache in step with the database. A write takes the dish's lock, has the {@link Ledger} commit, and then
 * caches the committed stock while it still holds the lock.
 *
 * <p>The lock guards the ledger's transaction. A stale holder's is refused, a loss before the commit rolls it
 * back, and a loss after the commit is not reported to a caller who would then order again.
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
        return cacheStock(ledger.sell(basket));
    }

    /**
     * Sells an order once, however often it is sent. The lock only makes the copies take turns. What stops the second
     * is the key, which commits together with the first one's sale.
     */
    @Locked("dish:{basket.dishIds}")
    public List<SoldLine> orderOnce(OrderKey key, Basket basket) {
        Optional<List<SoldLine>> earlier = ledger.soldUnder(key);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        try {
            return cacheStock(ledger.sell(key, basket));
        } catch (PersistenceException e) {
            // An order of other dishes holds other locks, and may have taken the key meanwhile.
            return ledger.soldUnder(key).orElseThrow(() -> e);
        }
    }

    /** Creates or replaces a dish, and tells whether it is new. */
    @Locked("dish:{dishId}")
    public boolean put(long dishId, String name, int stock) {
        boolean created = ledger.put(dishId, name, stock);
        cache.store(dishId, stock, token(dishId));
        return created;
    }

    /** Returns the new stock, and leaves it uncached: the transaction is the caller's, and may yet roll back. */
    @Locked("dish:{dishId}")
    public int add(long dishId, int quantity) {
        return ledger.add(dishId, quantity);
    }

    /** The second half of a double-checked fill: call it after a miss. */
    @Locked("dish:{dishId}")
    public Stock fill(long dishId) {
        Optional<Stock> cached = cache.find(dishId); // Whoever held the lock before may have stored it.
        if (cached.isPresent()) {
            return cached.get();
        }
        try {
            int stock = ledger.load(dishId);
            cache.store(dishId, stock, token(dishId));
            return new Stock(dishId, stock, "database");
        } catch (UnknownDishException absent) {
            cache.storeAbsence(dishId, token(dishId));
            throw absent;
        }
    }

    private List<SoldLine> cacheStock(List<SoldLine> lines) {
        lines.forEach(line -> cache.store(line.dishId(), line.remaining(), token(line.dishId())));
        return lines;
    }

    private long token(long dishId) {
        return locks.current().fencingToken(Dish.lockName(dishId));
    }
}
