package dev.cdilock.lab.containers.apps.kiosk;

import dev.cdilock.Locked;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Has no scope, so Payara intercepts it without ever showing it to an extension. */
@Path("kiosk")
public class Kiosk {
    @POST
    @Locked
    public String sell() {
        return "sold";
    }
}
