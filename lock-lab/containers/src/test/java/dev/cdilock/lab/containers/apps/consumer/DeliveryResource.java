package dev.cdilock.lab.containers.apps.consumer;

import dev.cdilock.lab.containers.apps.mailbox.Mailbox;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;

@RequestScoped
@Path("deliver/{id}")
public class DeliveryResource {
    @POST
    public String deliver(@PathParam("id") String id, @QueryParam("declined") boolean declined) {
        return Outcome.of(() -> Mailbox.deliver(id, declined));
    }
}
