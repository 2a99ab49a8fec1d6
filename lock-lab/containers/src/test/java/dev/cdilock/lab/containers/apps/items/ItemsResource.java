package dev.cdilock.lab.containers.apps.items;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInspector;
import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;

@RequestScoped
@Path("items/{id}")
public class ItemsResource {
    @Inject
    Items items;

    @Inject
    ItemsEjb ejb;

    @Inject
    Locks locks;

    @Inject
    LockInspector inspector;

    @Resource
    UserTransaction transaction;

    @POST
    @Path("use")
    public String use(@PathParam("id") String id) {
        return noted(id, "holder", () -> items.use(id));
    }

    @POST
    @Path("when-free")
    public String whenFree(@PathParam("id") String id) {
        return noted(id, "waiter", () -> items.useWhenFree(id));
    }

    @POST
    @Path("at-once")
    public String atOnce(@PathParam("id") String id) {
        return Outcome.of(() -> items.useAtOnce(id));
    }

    /** Leaves a failure to JAX-RS. */
    @POST
    @Path("uncaught")
    public String uncaught(@PathParam("id") String id) {
        return items.useAtOnce(id);
    }

    @POST
    @Path("metered")
    public String metered(@PathParam("id") String id) {
        return Outcome.of(() -> items.metered(id));
    }

    @POST
    @Path("ejb")
    public String ejb(@PathParam("id") String id) {
        return Outcome.of(() -> ejb.useAtOnce(id));
    }

    @POST
    @Path("ejb-in-transaction")
    public String ejbInTransaction(@PathParam("id") String id) throws Exception {
        transaction.begin();
        try {
            String outcome = Outcome.of(() -> ejb.useAtOnce(id));
            return outcome + "\nrollback only: " + (transaction.getStatus() == Status.STATUS_MARKED_ROLLBACK);
        } finally {
            transaction.rollback();
        }
    }

    @POST
    @Path("fail")
    public String fail(@PathParam("id") String id, @QueryParam("checked") boolean checked) {
        Exception failure = checked ? new IOException("from the body") : new IllegalStateException("from the body");
        try {
            return items.fail(id, failure);
        } catch (Exception thrown) {
            return "same exception: " + (thrown == failure);
        }
    }

    @POST
    @Path("null-part")
    public String nullPart(@PathParam("id") String id) {
        return Outcome.of(() -> items.byOwner(id, new Items.Basket(null, List.of(id))));
    }

    @POST
    @Path("several")
    public String several(@PathParam("id") String id, @QueryParam("item") List<String> itemIds) {
        return Outcome.of(() -> items.byItems(id, new Items.Basket("someone", itemIds)));
    }

    @POST
    @Path("programmatic")
    public String programmatic(@PathParam("id") String id) {
        try (HeldLease lease = locks.named("item:" + id).acquire()) {
            LockInspector.Holder holder =
                    inspector.find("item:" + id).orElseThrow().holders().get(0);
            return holder.node() + " " + (holder.token() == lease.fencingToken());
        }
    }

    @POST
    @Path("block")
    public String block(@PathParam("id") String id) {
        return locks.named("item:" + id).call(lease -> "done");
    }

    /** Notes the outcome too, since a server that is stopping may never send the reply. */
    private static String noted(String id, String who, Callable<String> call) {
        String outcome = Outcome.of(call);
        Stage.note(id, who + " " + outcome);
        return outcome;
    }
}
