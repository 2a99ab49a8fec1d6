package dev.cdilock.lab.containers.apps.fence;

import dev.cdilock.LockRequest;
import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.ledger.Counter;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Duration;
import java.util.concurrent.Callable;

/** Adds one to a counter. Each caller has a name, and can be paused at points that start with it. */
@RequestScoped
@Path("fence/{id}/{caller}")
public class FenceResource {
    @PathParam("id")
    String id;

    @PathParam("caller")
    String caller;

    @Inject
    Till till;

    @Inject
    TillEjb tillEjb;

    @Inject
    PlainBean plain;

    @Inject
    PlainEjb plainEjb;

    @Inject
    Locks locks;

    @PersistenceContext
    EntityManager entities;

    @Resource
    UserTransaction transaction;

    @Resource
    TransactionSynchronizationRegistry registry;

    @POST
    @Path("fenced/{shape}")
    public String fenced(@PathParam("shape") FenceShape shape) {
        return Outcome.of(() -> add(shape, true));
    }

    @POST
    @Path("unfenced/{shape}")
    public String unfenced(@PathParam("shape") FenceShape shape) {
        return Outcome.of(() -> add(shape, false));
    }

    @POST
    @Path("requires-new")
    public String requiresNew() {
        return Outcome.of(() -> till.fenced(id, () -> plain.requiresNew(this::add)));
    }

    @POST
    @Path("doomed")
    public String doomed() {
        return Outcome.of(() -> till.unfenced(id, () -> {
            registry.setRollbackOnly();
            return 0;
        }));
    }

    @POST
    @Path("reading-first")
    public String readingFirst() {
        return Outcome.of(() -> plain.required(() -> {
            entities.find(Counter.class, id);
            Stage.reach(id, caller + "-before-the-lock");
            return till.fenced(id, this::add);
        }));
    }

    private int add(FenceShape shape, boolean fenced) throws Exception {
        LockRequest block = locks.named("till:" + id).lease(Duration.ofMinutes(10));
        return switch (shape) {
            case TRANSACTIONAL -> fenced ? till.fenced(id, this::add) : till.unfenced(id, this::add);
            case EJB -> fenced ? tillEjb.fenced(id, this::add) : tillEjb.unfenced(id, this::add);
            case BLOCK -> plain.required(() -> (fenced ? block.fenced() : block).call(lease -> add()));
            case INNER_TRANSACTIONAL -> locked(fenced, () -> plain.required(this::add));
            case INNER_EJB -> locked(fenced, () -> plainEjb.required(this::add));
            case BY_HAND -> locked(fenced, this::addByHand);
        };
    }

    private int locked(boolean fenced, Callable<Integer> body) throws Exception {
        return fenced ? till.fencedWithNoTransaction(id, body) : till.unfencedWithNoTransaction(id, body);
    }

    private int addByHand() throws Exception {
        transaction.begin();
        int total;
        try {
            locks.current().joinTransaction();
            total = add();
        } catch (RuntimeException e) {
            transaction.rollback();
            throw e;
        }
        transaction.commit();
        return total;
    }

    private int add() {
        int total = entities.find(Counter.class, id).add();
        registry.registerInterposedSynchronization(new NoteCommit(id));
        Stage.reach(id, caller + "-has-read");
        return total;
    }

    private record NoteCommit(String id) implements Synchronization {
        @Override
        public void beforeCompletion() {}

        @Override
        public void afterCompletion(int status) {
            if (status == Status.STATUS_COMMITTED) {
                Stage.note(id, "committed");
            }
        }
    }
}
