package dev.cdilock.lab.containers.apps.branchmanager;

import dev.cdilock.Locked;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Named;
import jakarta.transaction.Transactional;

/** Named, so that Quarkus keeps it. */
@Named
@ApplicationScoped
public class Manager {
    @Locked("branch")
    @Transactional
    public void closeTheBooks() {}
}
