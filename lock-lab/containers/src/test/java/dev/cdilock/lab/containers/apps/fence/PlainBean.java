package dev.cdilock.lab.containers.apps.fence;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.concurrent.Callable;

/** Transactional methods that know nothing of locks. */
@ApplicationScoped
public class PlainBean {
    @Transactional
    public int required(Callable<Integer> body) throws Exception {
        return body.call();
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    public int requiresNew(Callable<Integer> body) throws Exception {
        return body.call();
    }
}
