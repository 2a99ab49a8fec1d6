package dev.cdilock.lab.containers.apps.stage;

import jakarta.transaction.Synchronization;

/** Lets a test pause a caller inside its commit. */
public record SlowCommit(String id, String caller) implements Synchronization {
    @Override
    public void beforeCompletion() {
        Stage.reach(id, caller + "-commits");
    }

    @Override
    public void afterCompletion(int status) {}
}
