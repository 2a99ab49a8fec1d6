package dev.cdilock.lab.containers.apps.ledger;

import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.concurrent.Callable;

@RequestScoped
@Path("ledger/{id}")
public class LedgerResource {
    @Inject
    Ledger ledger;

    @Inject
    LedgerEjb ejb;

    @Inject
    Counters counters;

    @Resource
    UserTransaction transaction;

    @POST
    @Path("locked/{shape}")
    public String locked(@PathParam("id") String id, @PathParam("shape") Shape shape) {
        return Outcome.of(() -> add(shape, new Increment(id, true, false)));
    }

    @POST
    @Path("unlocked/{shape}")
    public String unlocked(@PathParam("id") String id, @PathParam("shape") Shape shape) {
        return Outcome.of(() -> add(shape, new Increment(id, false, false)));
    }

    /** Leaves a failure to JAX-RS. */
    @POST
    @Path("uncaught/{shape}")
    public String uncaught(@PathParam("id") String id, @PathParam("shape") Shape shape) throws Exception {
        return "returned " + add(shape, new Increment(id, true, false));
    }

    @POST
    @Path("timing-out/{shape}")
    public String timingOut(@PathParam("id") String id, @PathParam("shape") Shape shape) throws Exception {
        transaction.setTransactionTimeout(2);
        try {
            return Outcome.of(() -> add(shape, new Increment(id, true, true)));
        } finally {
            transaction.setTransactionTimeout(0);
        }
    }

    @POST
    @Path("twice")
    public String twice(@PathParam("id") String id) {
        Increment increment = new Increment(id, true, false);
        return Outcome.of(() -> inTransaction(id, () -> {
            ledger.locked(increment);
            return ejb.locked(increment);
        }));
    }

    private int add(Shape shape, Increment increment) throws Exception {
        boolean locked = increment.locked();
        return switch (shape) {
            case TRANSACTIONAL -> locked ? ledger.locked(increment) : ledger.unlocked(increment);
            case EJB -> locked ? ejb.locked(increment) : ejb.unlocked(increment);
            case CALLER ->
                inTransaction(
                        increment.id(),
                        () -> locked ? ledger.lockedInCallersTransaction(increment) : counters.add(increment));
            case CALLING_EJB -> ejb.asCaller(increment);
        };
    }

    private int inTransaction(String id, Callable<Integer> work) throws Exception {
        transaction.begin();
        int total;
        try {
            total = work.call();
        } catch (Exception e) {
            transaction.rollback();
            throw e;
        }
        Stage.reach(id, "returned");
        transaction.commit();
        return total;
    }
}
