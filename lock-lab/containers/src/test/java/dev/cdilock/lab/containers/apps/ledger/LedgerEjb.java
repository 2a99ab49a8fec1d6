package dev.cdilock.lab.containers.apps.ledger;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;

@Stateless
public class LedgerEjb {
    @Inject
    Counters counters;

    @Inject
    Ledger ledger;

    @Locked("row:{increment.id}")
    public int locked(Increment increment) {
        return counters.add(increment);
    }

    public int unlocked(Increment increment) {
        return counters.add(increment);
    }

    public int asCaller(Increment increment) {
        int total = increment.locked() ? ledger.locked(increment) : ledger.unlocked(increment);
        Stage.reach(increment.id(), "returned");
        return total;
    }
}
