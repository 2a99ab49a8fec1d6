package dev.cdilock.lab.containers.apps.fence;

import jakarta.ejb.Stateless;
import java.util.concurrent.Callable;

/** An EJB that knows nothing of locks. */
@Stateless
public class PlainEjb {
    public int required(Callable<Integer> body) throws Exception {
        return body.call();
    }
}
