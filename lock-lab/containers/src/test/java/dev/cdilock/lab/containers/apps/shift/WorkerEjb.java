package dev.cdilock.lab.containers.apps.shift;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import dev.cdilock.lab.containers.apps.totals.Totals;
import jakarta.ejb.Stateless;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import jakarta.inject.Inject;

@Stateless
public class WorkerEjb {
    @Inject
    Totals totals;

    @Inject
    AuditorEjb auditor;

    @Locked("work:{row}")
    @TransactionAttribute(TransactionAttributeType.REQUIRED)
    public int work(String id, String row) {
        int total = totals.add(row);
        Stage.reach(id, "body");
        auditor.audit(row);
        return total;
    }
}
