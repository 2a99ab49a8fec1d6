package dev.cdilock.bench;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Where a trial's nodes connect. It has a database only if a workload needs one. */
record Servers(int redisPort, @Nullable String jdbcUrl) implements Serializable {
    Servers(int redisPort) {
        this(redisPort, null);
    }

    /** The URL has a password. */
    @Override
    public String toString() {
        return "Redis on port " + redisPort;
    }
}
