package dev.cdilock.sample.stock;

/** No dish has this id. */
public final class UnknownDishException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UnknownDishException(long dishId) {
        super("There is no dish " + dishId + ".");
    }
}
