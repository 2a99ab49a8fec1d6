package dev.cdilock.sample.stock;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** A row of the menu. It has no version column: the lock guards it. */
@Entity
public class Dish {
    @Id
    long id;

    String name = "";
    int stock;
    long loads;

    protected Dish() {}

    public Dish(long id, String name, int stock) {
        this.id = id;
        this.name = name;
        this.stock = stock;
    }

    /** The name that the template {@code dish:{dishId}} gives. */
    public static String lockName(long dishId) {
        return "dish:" + dishId;
    }

    public boolean isSoldOut() {
        return stock == 0;
    }

    /** Returns what remains. */
    public int take(int quantity) {
        if (quantity > stock) {
            throw new TooFewLeftException(id, stock, quantity);
        }
        stock -= quantity;
        return stock;
    }

    /** Returns the new stock. */
    int add(int quantity) {
        if (quantity > Integer.MAX_VALUE - stock) {
            throw new NoRoomException(id, quantity);
        }
        stock += quantity;
        return stock;
    }

    void replace(String name, int stock) {
        this.name = name;
        this.stock = stock;
    }

    /** Returns the stock for the cache, and counts the load so that a stampede would show. */
    int load() {
        loads++;
        return stock;
    }
}
