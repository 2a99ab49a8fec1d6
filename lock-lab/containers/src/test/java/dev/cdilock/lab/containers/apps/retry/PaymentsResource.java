package dev.cdilock.lab.containers.apps.retry;

import dev.cdilock.LeaseLost;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

@ApplicationScoped
@Path("payments")
public class PaymentsResource {
    @Inject
    Payments payments;

    @POST
    @Path("{how}/{id}")
    public String pay(@PathParam("how") String how, @PathParam("id") String id) {
        return Outcome.of(() -> how.equals("now")
                ? payments.pay(id)
                : payments.payLater(id).toCompletableFuture().get());
    }

    void lost(@ObservesAsync LeaseLost loss) {
        Stage.note(loss.cause().lockName().replace("payment:", ""), "lost");
    }
}
