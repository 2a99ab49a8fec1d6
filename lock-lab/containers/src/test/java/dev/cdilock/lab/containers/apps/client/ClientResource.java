package dev.cdilock.lab.containers.apps.client;

import dev.cdilock.lab.containers.apps.stage.Outcome;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@RequestScoped
@Path("client")
public class ClientResource {
    @Inject
    @RestClient
    Stock stock;

    @POST
    @Path("{id}")
    public String call(@PathParam("id") String id, @Context UriInfo uri) {
        return Outcome.of(() -> stock.take(id, uri.getBaseUri().toString()));
    }
}
