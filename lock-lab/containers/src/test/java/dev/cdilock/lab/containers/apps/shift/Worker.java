package dev.cdilock.lab.containers.apps.shift;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import dev.cdilock.lab.containers.apps.totals.Totals;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;

@ApplicationScoped
public class Worker {
    @Inject
    Totals totals;

    @Inject
    Auditor auditor;

    @Locked("work:{row}")
    @Transactional
    public int work(String id, String row) {
        int total = totals.add(row);
        Stage.reach(id, "body");
        auditor.audit(row);
        return total;
    }

    @Locked(value = "work:{row}", maxWait = "10m")
    public String whenFree(String row) {
        return "entered";
    }
}
