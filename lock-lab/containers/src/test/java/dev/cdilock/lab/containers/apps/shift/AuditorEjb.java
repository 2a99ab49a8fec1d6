package dev.cdilock.lab.containers.apps.shift;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.totals.Totals;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;

/** Needs a second lock, transaction and connection. */
@Stateless
public class AuditorEjb {
    @Inject
    Totals totals;

    @Locked("audit:{row}")
    @TransactionAttribute(TransactionAttributeType.REQUIRES_NEW)
    public int audit(String row) {
        return totals.add(row + "-audit");
    }
}
