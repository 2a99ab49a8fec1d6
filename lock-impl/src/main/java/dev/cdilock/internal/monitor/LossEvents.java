package dev.cdilock.internal.monitor;

import dev.cdilock.LeaseLost;
import dev.cdilock.LockListener;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUse;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.ObserverMethod;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Fires {@link LeaseLost} as a CDI event, to synchronous and asynchronous observers. */
final class LossEvents implements LockListener {
    private static final System.Logger LOG = System.getLogger(LossEvents.class.getName());

    private final Event<LeaseLost> event;
    private final boolean observedAsync;

    private LossEvents(Event<LeaseLost> event, boolean observedAsync) {
        this.event = event;
        this.observedAsync = observedAsync;
    }

    static Optional<LockListener> ifObserved(BeanManager beans) {
        // CDI resolves observers for an instance, not for a type.
        LeaseLost specimen = new LeaseLost(new LockUse("", List.of()), new LockLostException("", ""));
        Set<ObserverMethod<? super LeaseLost>> observers = beans.resolveObserverMethods(specimen);
        if (observers.isEmpty()) {
            return Optional.empty();
        }
        boolean observedAsync = observers.stream().anyMatch(ObserverMethod::isAsync);
        return Optional.of(new LossEvents(beans.getEvent().select(LeaseLost.class), observedAsync));
    }

    @Override
    public void lost(LeaseLost loss) {
        try {
            if (observedAsync) {
                event.fireAsync(loss).exceptionally(failure -> {
                    LOG.log(Level.WARNING, "An asynchronous observer of LeaseLost failed", failure);
                    return loss;
                });
            }
        } finally {
            event.fire(loss);
        }
    }
}
