package dev.cdilock.lab.containers.apps.till;

import dev.cdilock.Locked;
import jakarta.ejb.Stateless;

@Stateless
public class TillEjb {
    @Locked
    public String sell() {
        return "sold";
    }
}
