package dev.cdilock.lab.containers.apps.sign;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** A bean with no lock. */
@Path("sign")
@ApplicationScoped
public class Sign {
    @POST
    public String read() {
        return "open";
    }
}
