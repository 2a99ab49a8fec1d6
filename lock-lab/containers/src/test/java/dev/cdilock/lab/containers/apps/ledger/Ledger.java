package dev.cdilock.lab.containers.apps.ledger;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;

@ApplicationScoped
public class Ledger {
    @Inject
    Counters counters;

    @Locked("row:{increment.id}")
    @Transactional
    public int locked(Increment increment) {
        return counters.add(increment);
    }

    @Transactional
    public int unlocked(Increment increment) {
        return counters.add(increment);
    }

    @Locked("row:{increment.id}")
    public int lockedInCallersTransaction(Increment increment) {
        return counters.add(increment);
    }
}
