package dev.cdilock.internal.jpa;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Compares two loads of one collection. A database returns unordered rows in any order. */
final class Elements {
    private Elements() {}

    static boolean match(
            Collection<?> mine,
            Collection<?> others,
            boolean ordered,
            BiPredicate<@Nullable Object, @Nullable Object> same) {
        Deque<Optional<?>> unmatched = new ArrayDeque<>();
        others.forEach(other -> unmatched.add(Optional.ofNullable(other)));
        for (Object element : mine) {
            Iterator<Optional<?>> candidates = unmatched.iterator();
            boolean found = false;
            while (!found && candidates.hasNext()) {
                found = same.test(element, candidates.next().orElse(null));
                if (!found && ordered) {
                    return false;
                }
            }
            if (!found) {
                return false;
            }
            candidates.remove();
        }
        return unmatched.isEmpty();
    }
}
