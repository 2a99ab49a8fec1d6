package dev.cdilock.lab.containers.apps.shift;

import dev.cdilock.Lease;
import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.transaction.SystemException;
import jakarta.transaction.UserTransaction;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;

/** Notes each outcome too, since a server that is stopping may never send the reply. */
@RequestScoped
@Path("shift/{id}")
public class ShiftResource {
    @Inject
    Worker worker;

    @Inject
    WorkerEjb ejb;

    @Inject
    Auditor auditor;

    @Inject
    Closing closing;

    @Inject
    Locks locks;

    @Resource
    UserTransaction transaction;

    @POST
    @Path("bean")
    public String bean(@PathParam("id") String id) throws SystemException {
        // For this a transaction needs a timer, which Payara ends very early.
        transaction.setTransactionTimeout(120);
        return noted(id, "bean", () -> worker.work(id, id + "-bean"));
    }

    @POST
    @Path("ejb")
    public String ejb(@PathParam("id") String id) {
        return noted(id, "ejb", () -> ejb.work(id, id + "-ejb"));
    }

    @POST
    @Path("wait")
    public String whenFree(@PathParam("id") String id) {
        Stage.note(id, "asks");
        return noted(id, "waiter", () -> worker.whenFree(id + "-bean"));
    }

    @POST
    @Path("lead")
    public String lead(@PathParam("id") String id) {
        closing.reportTo(id);
        var unused = locks.named("leader:" + id).lease(Duration.ofMillis(1_500)).lead(lease -> serve(id, lease));
        return "standing";
    }

    private void serve(String id, Lease lease) {
        Stage.note(id, "leads");
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException stop) {
            Stage.reach(id, "hands over");
            noted(id, "leader", () -> auditor.audit(id + "-leader") + " " + lease.isValid());
        }
    }

    private static String noted(String id, String who, Callable<?> call) {
        String outcome = Outcome.of(call);
        Stage.note(id, who + " " + outcome);
        return outcome;
    }
}
