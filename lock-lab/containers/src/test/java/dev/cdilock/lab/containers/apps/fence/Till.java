package dev.cdilock.lab.containers.apps.fence;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.concurrent.Callable;

/** The leases are so long that no renewal tells a holder of a key that has gone. */
@ApplicationScoped
public class Till {
    @Locked(value = "till:{id}", lease = "10m", fenced = true)
    @Transactional
    public int insisting(String id, Callable<Integer> body) throws Exception {
        return body.call();
    }

    @Locked(value = "till:{id}", maxHold = "2s")
    @Transactional
    public int limited(String id, Callable<Integer> body) throws Exception {
        return body.call();
    }

    @Locked(value = "till:{id}", lease = "10m")
    @Transactional
    public int guarded(String id, Callable<Integer> body) throws Exception {
        return body.call();
    }

    @Locked(value = "till:{id}", lease = "10m", guardsDatabase = false)
    @Transactional
    public int unguarded(String id, Callable<Integer> body) throws Exception {
        return body.call();
    }

    @Locked(value = "till:{id}", lease = "10m")
    public int guardedWithNoTransaction(String id, Callable<Integer> body) throws Exception {
        return body.call();
    }

    @Locked(value = "till:{id}", lease = "10m", guardsDatabase = false)
    public int unguardedWithNoTransaction(String id, Callable<Integer> body) throws Exception {
        return body.call();
    }
}
