package dev.cdilock.lab.containers.apps.broken;

import dev.cdilock.Locked;

public abstract class Seller {
    @Locked("dish:{id}")
    public void sell(long id) {}
}
