package dev.cdilock.lab.containers.apps.fence;

import dev.cdilock.Leadership;
import dev.cdilock.LockRequest;
import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.ledger.Counter;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** A leader that adds one to a counter twice, each time in a transaction of its own. */
@ApplicationScoped
@Path("relay/{id}/{candidate}")
public class Relay {
    private final Map<String, Leadership> standing = new ConcurrentHashMap<>();

    @Inject
    Locks locks;

    @Inject
    PlainBean transactions;

    @Resource
    UserTransaction transaction;

    @PersistenceContext
    EntityManager entities;

    /** The lease is so long that no renewal tells a leader of a key that has gone. */
    @POST
    @Path("stand")
    public String stand(@PathParam("id") String id, @PathParam("candidate") String candidate) {
        LockRequest request = locks.named("relay:" + id).lease(Duration.ofMinutes(10));
        standing.put(id, request.lead(lease -> {
            Stage.note(id, candidate + "-first " + add(id));
            Stage.reach(id, candidate + "-between");
            Stage.note(id, candidate + "-second " + add(id));
            new CountDownLatch(1).await();
        }));
        return "standing";
    }

    @POST
    @Path("stand-and-leave-a-transaction-open")
    public String standUntidily(@PathParam("id") String id) {
        standing.put(id, locks.named("relay:" + id).lead(lease -> {
            transaction.begin();
            Stage.note(id, "began");
        }));
        return "standing";
    }

    @POST
    @Path("withdraw")
    public String withdraw(@PathParam("id") String id) {
        standing.remove(id).close();
        return "withdrawn";
    }

    private String add(String id) {
        return Outcome.of(() ->
                transactions.required(() -> entities.find(Counter.class, id).add()));
    }
}
