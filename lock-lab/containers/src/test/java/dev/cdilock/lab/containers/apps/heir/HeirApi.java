package dev.cdilock.lab.containers.apps.heir;

import dev.cdilock.Locked;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;

public interface HeirApi {
    @POST
    @Path("{id}")
    @Locked("heir:{id}")
    String run(@PathParam("id") String id);
}
