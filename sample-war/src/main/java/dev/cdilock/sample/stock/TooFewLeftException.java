package dev.cdilock.sample.stock;

/** An order asks for more than the stock. */
public final class TooFewLeftException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooFewLeftException(long dishId, int stock, int quantity) {
        super("Dish " + dishId + " has " + stock + " left, and the order is for " + quantity + ".");
    }
}
