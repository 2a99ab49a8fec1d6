package dev.cdilock.lab.containers.apps.jdbc;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.concurrent.Callable;

/** The leases are so long that no renewal tells a holder of a key that has gone. */
@ApplicationScoped
@Transactional
public class Vault {
    @Locked(value = "till:{id}", lease = "10m")
    public int guarded(String id, Callable<Integer> body) throws Exception {
        return body.call();
    }

    @Locked(value = "till:{id}", lease = "10m", guardsDatabase = false)
    public int unguarded(String id, Callable<Integer> body) throws Exception {
        return body.call();
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    public int inNewTransaction(Callable<Integer> body) throws Exception {
        return body.call();
    }
}
