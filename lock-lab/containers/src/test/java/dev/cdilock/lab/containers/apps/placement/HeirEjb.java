package dev.cdilock.lab.containers.apps.placement;

import jakarta.ejb.Stateless;

@Stateless
public class HeirEjb implements Heirs.EjbApi {
    @Override
    public String run(String id) {
        return Body.run(id);
    }
}
