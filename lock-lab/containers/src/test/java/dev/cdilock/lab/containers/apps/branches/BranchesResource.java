package dev.cdilock.lab.containers.apps.branches;

import dev.cdilock.lab.containers.apps.stage.Outcome;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

@RequestScoped
@Path("branches")
public class BranchesResource {
    @Inject
    Branches branches;

    @POST
    @Path("alone")
    public String alone() {
        return Outcome.of(branches::lockAlone);
    }

    @POST
    @Path("transaction")
    public String transaction() {
        return Outcome.of(branches::lockInATransaction);
    }
}
