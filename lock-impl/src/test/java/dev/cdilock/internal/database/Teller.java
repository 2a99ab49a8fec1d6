package dev.cdilock.internal.database;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;

/** Locked methods. Their leases are so long that no renewal tells them of a key that has gone. */
@ApplicationScoped
public class Teller {
    @Locked(value = "{account}", lease = "10m")
    @Transactional
    public void guarded(String account, Action body) throws Exception {
        body.run();
    }

    @Locked(value = "{account}", lease = "10m", guardsDatabase = false)
    @Transactional
    public void unguarded(String account, Action body) throws Exception {
        body.run();
    }

    @Locked(value = "{account}", lease = "10m")
    public void guardedWithNoTransaction(String account, Action body) throws Exception {
        body.run();
    }
}
