package dev.cdilock.lab.containers.apps.broken;

import dev.cdilock.Locked;
import jakarta.enterprise.context.Dependent;

@Dependent
public class FinalOffender {
    @Locked
    public final void finalMethod() {}
}
