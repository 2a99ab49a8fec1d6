package dev.cdilock.lab.containers.apps.rolling;

import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;

/** Notes each outcome too, since a server that is stopping may never send the reply. */
@RequestScoped
@Path("sell/{row}/{call}")
public class ShopResource {
    @Inject
    Shop shop;

    @Inject
    ShopEjb ejb;

    @POST
    public String sell(@PathParam("row") String row, @PathParam("call") String call, @QueryParam("ejb") boolean byEjb) {
        String outcome = Outcome.of(() -> byEjb ? ejb.sell(call, row) : shop.sell(call, row));
        Stage.note("rolling", "ended " + call + " " + outcome);
        return outcome;
    }
}
