package dev.cdilock.lab.containers.apps.fence;

import dev.cdilock.HeldLease;
import dev.cdilock.LockRequest;
import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.ledger.Counter;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.SlowCommit;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;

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
    ByHand byHand;

    @Inject
    ByHandEjb byHandEjb;

    @Inject
    Instance<ByHandStatefulEjb> byHandStatefulEjb;

    @Inject
    Locks locks;

    @PersistenceContext
    EntityManager entities;

    @Resource
    UserTransaction transaction;

    @Resource
    TransactionSynchronizationRegistry registry;

    @POST
    @Path("guarded/{shape}")
    public String guarded(@PathParam("shape") FenceShape shape) {
        String outcome = Outcome.of(() -> add(shape, true));
        return outcome + (registry.getTransactionKey() == null ? "" : " and left a transaction");
    }

    @POST
    @Path("unguarded/{shape}")
    public String unguarded(@PathParam("shape") FenceShape shape) {
        return Outcome.of(() -> add(shape, false));
    }

    @POST
    @Path("insisting")
    public String insisting() {
        return Outcome.of(() -> till.insisting(id, this::add));
    }

    @POST
    @Path("limited")
    public String limited() {
        return Outcome.of(() -> till.limited(id, this::add));
    }

    @POST
    @Path("requires-new")
    public String requiresNew() {
        return Outcome.of(() -> till.guarded(id, () -> plain.requiresNew(this::add)));
    }

    @POST
    @Path("doomed")
    public String doomed() {
        return Outcome.of(() -> till.guarded(id, () -> {
            registry.setRollbackOnly();
            return 0;
        }));
    }

    @POST
    @Path("outside")
    public String outside() {
        return Outcome.of(() -> plain.required(() -> {
            int total = acquiring(request().outsideTransaction());
            Stage.reach(id, caller + "-closed");
            return total;
        }));
    }

    @POST
    @Path("handing-over")
    public String handingOver() {
        String scene = id;
        return Outcome.of(() -> plain.required(() -> {
            HeldLease lease = request().acquire();
            lease.onLost(() -> Stage.note(scene, "lost"));
            new Thread(() -> {
                        Stage.reach(scene, "worker-works");
                        Stage.note(scene, "worker-closed " + Outcome.of(Executors.callable(lease::close)));
                    })
                    .start();
            return add();
        }));
    }

    private int add(FenceShape shape, boolean guarded) throws Exception {
        LockRequest request = request().guardsDatabase(guarded);
        Callable<Integer> work = () -> beforeASlowCommit(add());
        return switch (shape) {
            case TRANSACTIONAL -> guarded ? till.guarded(id, work) : till.unguarded(id, work);
            case EJB -> guarded ? tillEjb.guarded(id, work) : tillEjb.unguarded(id, work);
            case BLOCK -> plain.required(() -> beforeASlowCommit(request.call(lease -> add())));
            case ACQUIRE -> plain.required(() -> acquiring(request));
            case AS_LOCK -> plain.required(() -> locking(request.asLock()));
            case INNER_TRANSACTIONAL -> locked(guarded, () -> plain.required(work));
            case INNER_EJB -> locked(guarded, () -> plainEjb.required(work));
            case BY_HAND -> locked(guarded, () -> ByHand.on(transaction, work));
            case SECOND_BY_HAND ->
                locked(guarded, () -> {
                    // The successor has only one, so that the first holder's second is all that it can miss.
                    return (caller.equals("next") ? 0 : plain.required(() -> 0)) + ByHand.on(transaction, work);
                });
            case BY_HAND_FROM_CONSTRUCTOR -> locked(guarded, () -> byHand.call(work));
            case BY_HAND_IN_EJB -> guarded ? byHandEjb.guarded(id, work) : byHandEjb.unguarded(id, work);
            case BY_HAND_IN_STATEFUL_EJB ->
                locked(guarded, () -> byHandStatefulEjb.get().call(work));
            case JOINED_IN_EJB ->
                locked(
                        guarded,
                        () -> byHandEjb.onItsContext(() -> {
                            locks.current().joinTransaction();
                            return work.call();
                        }));
            case QUARKUS_RUNNER -> locked(guarded, () -> OnQuarkus.runner(work));
            case QUARKUS_BEGIN -> locked(guarded, () -> OnQuarkus.begin(work));
        };
    }

    /** The lease is as long as those of the {@link Till}. */
    private LockRequest request() {
        return locks.named("till:" + id).lease(Duration.ofMinutes(10));
    }

    private int locked(boolean guarded, Callable<Integer> work) throws Exception {
        String scene = id;
        Callable<Integer> body = () -> {
            locks.current().onLost(() -> Stage.note(scene, "lost"));
            int total = work.call();
            Stage.reach(id, caller + "-ends");
            return total;
        };
        return guarded ? till.guardedWithNoTransaction(id, body) : till.unguardedWithNoTransaction(id, body);
    }

    private int acquiring(LockRequest request) {
        try (HeldLease unused = request.acquire()) {
            return add();
        }
    }

    private int locking(Lock lock) {
        lock.lock();
        try {
            return add();
        } finally {
            lock.unlock();
        }
    }

    private int add() {
        int total = entities.find(Counter.class, id).add();
        Stage.reach(id, caller + "-has-read");
        return total;
    }

    /** Inside a locked or transactional method, the pause comes before the fence's write; elsewhere, after it. */
    private int beforeASlowCommit(int total) {
        registry.registerInterposedSynchronization(new SlowCommit(id, caller));
        return total;
    }
}
