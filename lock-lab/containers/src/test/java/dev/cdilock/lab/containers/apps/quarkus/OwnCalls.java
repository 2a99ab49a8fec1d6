package dev.cdilock.lab.containers.apps.quarkus;

import dev.cdilock.Locked;
import dev.cdilock.Locks;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/** Calls on {@code this}, which only Quarkus intercepts. */
@RequestScoped
@Path("own-calls")
public class OwnCalls {
    @Inject
    Locks locks;

    private String atStart;

    @PostConstruct
    void start() {
        atStart = Outcome.of(this::holdsItsLock);
    }

    @POST
    public String call() {
        return atStart + ", " + Outcome.of(this::holdsItsLock);
    }

    @Locked("own-calls")
    boolean holdsItsLock() {
        return locks.current().isValid();
    }
}
