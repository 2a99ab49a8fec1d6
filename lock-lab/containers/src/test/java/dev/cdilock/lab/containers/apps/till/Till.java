package dev.cdilock.lab.containers.apps.till;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Injects nothing of the library, so the container itself would miss no bean. */
@Path("till")
@ApplicationScoped
public class Till {
    @POST
    @Locked
    public String sell() {
        return "sold";
    }
}
