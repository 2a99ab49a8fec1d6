package dev.cdilock.lab.containers.apps.fence;

import dev.cdilock.Locked;
import jakarta.ejb.Stateless;
import java.util.concurrent.Callable;

@Stateless
public class TillEjb {
    @Locked(value = "till:{id}", lease = "10m")
    public int guarded(String id, Callable<Integer> body) throws Exception {
        return body.call();
    }

    @Locked(value = "till:{id}", lease = "10m", guardsDatabase = false)
    public int unguarded(String id, Callable<Integer> body) throws Exception {
        return body.call();
    }
}
