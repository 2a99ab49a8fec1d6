package dev.cdilock.lab.containers.apps.missedrunat;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.enterprise.concurrent.Asynchronous;
import jakarta.enterprise.concurrent.Schedule;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.concurrent.CompletableFuture;

/** A schedule of Jakarta Concurrency 3.1, which goes on for as long as its method returns null. */
@ApplicationScoped
@Path("run-at")
public class RunAt {
    @Inject
    RunAt self;

    @POST
    public String start() {
        var unused = self.runAt();
        return "scheduled";
    }

    @Asynchronous(runAt = @Schedule(cron = "* * * * * *"))
    @Locked(value = "runAt", maxWait = "0")
    public CompletableFuture<Void> runAt() {
        Stage.note("runAt", "ran");
        return null;
    }
}
