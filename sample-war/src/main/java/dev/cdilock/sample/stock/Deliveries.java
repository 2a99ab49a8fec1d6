package dev.cdilock.sample.stock;

import dev.cdilock.Once;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.util.Optional;

/** A supplier's messages. One that gets no answer is sent again, perhaps to another node. */
@ApplicationScoped
public class Deliveries {
    @Inject
    Kitchen kitchen;

    /**
     * Returns the new stock, or empty for a copy. The library's mark commits together with the stock. {@code @Once} locks
     * the delivery, so the dish still needs its own lock.
     */
    @Once("delivery:{dishId}:{note}")
    @Transactional
    public Optional<Integer> receive(long dishId, String note, int quantity) {
        return Optional.of(kitchen.add(dishId, quantity));
    }
}
