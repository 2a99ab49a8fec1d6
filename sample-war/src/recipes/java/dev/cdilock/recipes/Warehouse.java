package dev.cdilock.recipes;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.transaction.Transactional;

@ApplicationScoped
public class Warehouse {
    @Inject
    EntityManager database;

    @Locked(value = "item:{itemId}", maxWait = "2s")
    @Transactional
    public boolean reserve(long itemId, int quantity) {
        Item item = database.find(Item.class, itemId);
        if (item == null || quantity < 1) {
            throw new IllegalArgumentException("Cannot reserve " + quantity + " of item " + itemId);
        }
        if (item.stock < quantity) {
            return false;
        }
        item.stock -= quantity;
        return true;
    }
}
