package dev.cdilock.lab.containers.apps.broken;

import dev.cdilock.Locked;
import jakarta.ejb.Stateless;

@Stateless
public class EjbOffender {
    @Locked("dish:{1}")
    public void positionOutOfRange(long dishId) {}
}
