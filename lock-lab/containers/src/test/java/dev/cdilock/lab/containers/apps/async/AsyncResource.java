package dev.cdilock.lab.containers.apps.async;

import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.concurrent.Future;

@RequestScoped
@Path("async/{id}")
public class AsyncResource {
    @Inject
    Deferred deferred;

    @Inject
    DeferredEjb ejb;

    /** Calls, and once the test lets it go on, calls again on the same thread. */
    @POST
    @Path("twice/{kind}")
    public String twice(@PathParam("id") String id, @PathParam("kind") String kind) {
        Future<String> first = call(kind, id);
        Stage.reach(id, "between");
        Stage.note(id, "second " + Outcome.of(() -> call(kind, id).get()));
        return Outcome.of(first::get);
    }

    @POST
    @Path("once/{kind}")
    public String once(@PathParam("id") String id, @PathParam("kind") String kind) {
        return Outcome.of(() -> call(kind, id).get());
    }

    private Future<String> call(String kind, String id) {
        return switch (kind) {
            case "plain" -> deferred.plain(id).toCompletableFuture();
            case "jakarta" -> deferred.jakarta(id);
            case "jakarta-result" -> deferred.jakartaWithResult(id);
            case "microprofile" -> deferred.microProfile(id).toCompletableFuture();
            case "ejb" -> ejb.run(id);
            default -> throw new IllegalArgumentException(kind);
        };
    }
}
