package dev.cdilock.lab.containers.apps.async;

import dev.cdilock.Locked;
import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.ejb.AsyncResult;
import jakarta.ejb.Asynchronous;
import jakarta.ejb.Stateless;
import java.util.concurrent.Future;

@Stateless
public class DeferredEjb {
    @Asynchronous
    @Locked("async:{id}")
    public Future<String> run(String id) {
        Stage.reach(id, "body");
        return new AsyncResult<>("done");
    }
}
