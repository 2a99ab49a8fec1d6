package dev.cdilock.lab.containers.apps.placement;

import dev.cdilock.Locked;
import jakarta.ejb.Stateless;

@Stateless
@Locked
public class ClassLockedEjb {
    public String run(String id) {
        return Body.run(id);
    }
}
