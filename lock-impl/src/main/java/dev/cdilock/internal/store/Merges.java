package dev.cdilock.internal.store;

import java.util.List;

/**
 * The other grants of its node that a grant has absorbed.
 *
 * @param count how many there have ever been
 * @param unconfirmed those that the store may still have as entries of their own
 */
public record Merges(int count, List<Absorbed> unconfirmed) {
    public static final Merges NONE = new Merges(0, List.of());

    public record Absorbed(String id, long tokenBase) {}
}
