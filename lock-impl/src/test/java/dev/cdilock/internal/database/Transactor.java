package dev.cdilock.internal.database;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;

/** Transactional methods that know nothing of locks. */
@ApplicationScoped
@Transactional
public class Transactor {
    public void required(Action body) throws Exception {
        body.run();
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    public void requiresNew(Action body) throws Exception {
        body.run();
    }
}
