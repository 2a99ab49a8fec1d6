package dev.cdilock.lab.containers.apps.broken;

import dev.cdilock.Locked;

public interface Defaults {
    @Locked
    default void defaultMethod() {}
}
