package dev.cdilock.lab.containers.apps.fence;

import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.inject.Inject;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Ends a request while its transaction, which keeps a lock, is suspended. A reply starts with its thread's name. */
@ApplicationScoped
@Path("suspender/{id}")
public class Suspender {
    private final Map<String, Transaction> suspended = new ConcurrentHashMap<>();

    @Inject
    Locks locks;

    @Inject
    PlainBean plain;

    /** Before it suspends, it takes the lock again in a transaction of its own. */
    @POST
    @Path("lock-and-suspend")
    public String lockAndSuspend(@PathParam("id") String id) {
        return Thread.currentThread().getName() + " "
                + Outcome.of(() -> {
                    manager().begin();
                    int entries = enter(id) + plain.requiresNew(() -> enter(id));
                    suspended.put(id, manager().suspend());
                    return entries;
                });
    }

    @POST
    @Path("lock")
    public String lock(@PathParam("id") String id) {
        return Thread.currentThread().getName() + " " + Outcome.of(() -> plain.required(() -> enter(id)));
    }

    @POST
    @Path("commit")
    public String commit(@PathParam("id") String id) throws Exception {
        manager().resume(suspended.remove(id));
        manager().commit();
        return "committed";
    }

    private int enter(String id) {
        return locks.named("till:" + id).maxWait(Duration.ZERO).call(lease -> 1);
    }

    @SuppressWarnings("BanJNDI") // The name is a constant.
    private static TransactionManager manager() {
        try {
            return InitialContext.doLookup("java:appserver/TransactionManager");
        } catch (NamingException notPayara) {
            try {
                return InitialContext.doLookup("java:/TransactionManager");
            } catch (NamingException notWildFly) {
                return CDI.current().select(TransactionManager.class).get();
            }
        }
    }
}
