package dev.cdilock.lab.containers.apps.once;

import dev.cdilock.Once;
import dev.cdilock.lab.containers.apps.stage.Stage;
import dev.cdilock.lab.containers.apps.totals.Totals;
import jakarta.ejb.Schedule;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;
import java.util.concurrent.atomic.AtomicInteger;

/** On each node it throws three times, then fails three commits, and then works. On Quarkus it is {@code @Scheduled}. */
@Stateless
public class Billing {
    private static final AtomicInteger attempts = new AtomicInteger();

    @Inject
    Totals totals;

    @Schedule(hour = "*", minute = "*", second = "*", persistent = false)
    @TransactionAttribute(TransactionAttributeType.REQUIRED)
    @Once("billing:{@day.today}")
    public void bill() {
        int attempt = attempts.incrementAndGet();
        Stage.note("billing", "attempt " + attempt);
        totals.add("billing");
        if (attempt <= 3) {
            throw new IllegalStateException("The bank is closed");
        }
        if (attempt <= 6) {
            totals.create("taken");
        }
    }
}
