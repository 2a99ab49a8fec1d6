package dev.cdilock.internal.block;

/**
 * A request's options that concern transactions.
 *
 * @param isAutomatic false if a transaction joins only by hand
 * @param insists whether the request is {@code fenced}
 */
record Joining(boolean isAutomatic, boolean guardsDatabase, boolean insists) {
    static final Joining DEFAULTS = new Joining(true, true, false);

    Joining {
        if (insists && !isAutomatic) {
            throw new IllegalArgumentException(
                    "fenced works inside transactions, so it cannot be outsideTransaction: drop one");
        }
        if (insists && !guardsDatabase) {
            throw new IllegalArgumentException(
                    "fenced insists on guarding the database, so it cannot have guardsDatabase(false): drop one");
        }
    }

    Joining onlyByHand() {
        return new Joining(false, guardsDatabase, insists);
    }

    Joining guarding(boolean guards) {
        return new Joining(isAutomatic, guards, insists);
    }

    Joining insisting() {
        return new Joining(isAutomatic, guardsDatabase, true);
    }
}
