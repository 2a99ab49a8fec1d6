package dev.cdilock.lab.containers.apps.once;

import dev.cdilock.lab.containers.apps.stage.Outcome;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;

@RequestScoped
@Path("once/{id}")
public class OnceResource {
    @Inject
    Cashier cashier;

    @Inject
    CashierEjb ejb;

    @POST
    @Path("pay/{shape}")
    public String pay(
            @PathParam("id") String id, @PathParam("shape") OnceShape shape, @QueryParam("declined") boolean declined) {
        return Outcome.of(() -> switch (shape) {
            case TRANSACTIONAL -> cashier.pay(id, declined);
            case INTERFACE -> cashier.payAsPromised(id, declined);
            case EJB -> ejb.pay(id, declined);
        });
    }

    @POST
    @Path("mail")
    public String mail(@PathParam("id") String id, @QueryParam("declined") boolean declined) {
        return Outcome.of(() -> cashier.mail(id, declined));
    }
}
