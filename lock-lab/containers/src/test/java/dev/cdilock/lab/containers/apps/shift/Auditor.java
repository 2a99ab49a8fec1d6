package dev.cdilock.lab.containers.apps.shift;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.totals.Totals;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;

/** Needs a second lock, transaction and connection. */
@ApplicationScoped
public class Auditor {
    @Inject
    Totals totals;

    @Locked("audit:{row}")
    @Transactional(Transactional.TxType.REQUIRES_NEW)
    public int audit(String row) {
        return totals.add(row + "-audit");
    }
}
