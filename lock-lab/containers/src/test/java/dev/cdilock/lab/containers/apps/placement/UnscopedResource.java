package dev.cdilock.lab.containers.apps.placement;

import dev.cdilock.Locked;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

/** Has no scope, so Payara intercepts it without ever showing it to an extension. */
@Path("unscoped")
public class UnscopedResource {
    @POST
    @Path("{id}")
    @Locked("unscoped:{id}")
    public String run(@PathParam("id") String id) {
        return Body.run(id);
    }
}
