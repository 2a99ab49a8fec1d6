package dev.cdilock.internal.store;

import java.time.Duration;

/** The names whose work is done. Both methods block, and throw a {@code LockUnavailableException} in an outage. */
public interface Marks {
    boolean has(String name);

    /** An interrupt does not end it. It does no harm a second time. */
    void put(String name, Duration remember);
}
