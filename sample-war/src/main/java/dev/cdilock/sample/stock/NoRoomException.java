package dev.cdilock.sample.stock;

/** A delivery would take a dish's stock past the largest number that it can have. */
public final class NoRoomException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NoRoomException(long dishId, int quantity) {
        super("Dish " + dishId + " has no room for " + quantity + " more.");
    }
}
