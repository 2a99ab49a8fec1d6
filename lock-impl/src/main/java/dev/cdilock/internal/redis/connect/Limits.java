package dev.cdilock.internal.redis.connect;

import dev.cdilock.LockSettings;
import java.util.concurrent.TimeUnit;

/**
 * The settings as the connections use them.
 *
 * @param timeoutMillis how long a connection may be silent before it is replaced
 * @param ackMillis how long {@code WAIT} waits; short enough to be answered within the grace
 */
public record Limits(int replicaAcks, int timeoutMillis, int ackMillis, boolean allowsEviction) {
    /** How often, in nanoseconds, the connections are looked at. */
    public static final long WATCH_PERIOD = TimeUnit.MILLISECONDS.toNanos(200);

    public static Limits of(LockSettings settings) {
        int grace = (int) settings.grace().toMillis();
        return new Limits(settings.replicaAcks(), 2 * grace, grace / 2, settings.allowEviction());
    }
}
