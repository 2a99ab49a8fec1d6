package dev.cdilock.sample.stock;

import dev.cdilock.LockLostException;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The transactions on a dish.
 *
 * <p>The {@link Kitchen} holds the lock already, so {@code @Locked} here re-enters it at no cost. That ties the
 * transaction to the lease: a loss before the commit rolls it back, and a loss after the commit is not reported to a
 * caller who would then order again.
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

    @Locked("dish:{dishId}")
    public Receipt sell(long dishId, int quantity) {
        Sale sale = new Sale(dishId, quantity);
        Dish dish = fenceAndFind(dishId);
        if (dish == null) {
            throw new UnknownDishException(dishId);
        }
        int remaining = dish.take(quantity);
        database.persist(sale);
        cache.drop(dishId, token(dishId));
        return new Receipt(sale.id(), remaining);
    }

    @Locked("dish:{basket.dishIds}")
    public List<SoldLine> sell(Basket basket) {
        List<SoldLine> sold = new ArrayList<>();
        for (Basket.Line line : basket.lines()) {
            Receipt receipt = sell(line.dishId(), line.quantity());
            sold.add(new SoldLine(line.dishId(), receipt.orderId(), receipt.remaining()));
        }
        return sold;
    }

    @Locked("dish:{dishId}")
    public boolean put(long dishId, String name, int stock) {
        Dish dish = fenceAndFind(dishId);
        if (dish == null) {
            database.persist(new Dish(dishId, name, stock, token(dishId)));
        } else {
            dish.replace(name, stock);
        }
        cache.drop(dishId, token(dishId));
        return dish == null;
    }

    @Locked("dish:{dishId}")
    public OptionalInt load(long dishId) {
        Dish dish = fenceAndFind(dishId);
        return dish == null ? OptionalInt.empty() : OptionalInt.of(dish.load());
    }

    /**
     * Raises the row's fence before reading it. A holder that stalled before this update is refused by it. One that
     * stalls after it keeps the row locked, so its successor waits and reads what it wrote.
     */
    private @Nullable Dish fenceAndFind(long dishId) {
        int raised = database.createQuery("update Dish d set d.fence = :token where d.id = :id and d.fence <= :token")
                .setParameter("id", dishId)
                .setParameter("token", token(dishId))
                .executeUpdate();
        Dish dish = database.find(Dish.class, dishId);
        if (dish != null && raised == 0) {
            throw new LockLostException(Dish.lockName(dishId), "a later holder has raised the row's fence");
        }
        return dish;
    }

    private long token(long dishId) {
        return locks.current().fencingToken(Dish.lockName(dishId));
    }
}
