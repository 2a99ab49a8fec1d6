package dev.cdilock.lab.containers.apps.heir;

import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.ws.rs.Path;

/** Has no scope, so Payara shows it to no extension. */
@Path("heir")
public class UnscopedHeir implements HeirApi {
    @Override
    public String run(String id) {
        Stage.reach(id, "body");
        return "done";
    }
}
