package dev.cdilock.lab.containers.apps.bankejbs;

import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;

@RequestScoped
@Path("visit/{id}")
public class VisitResource {
    @Inject
    Visit visit;

    @POST
    public String deposit(
            @PathParam("id") long id, @QueryParam("scene") String scene, @QueryParam("locked") boolean locked) {
        return Outcome.of(() -> {
            visit.open(id);
            Stage.reach(scene, "read");
            if (locked) {
                visit.deposit(id);
            } else {
                visit.depositUnlocked();
            }
            return "done";
        });
    }
}
