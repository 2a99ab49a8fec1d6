package dev.cdilock.internal.health;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.monitor.Adapter;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.HealthCheckResponse.Status;
import org.eclipse.microprofile.health.Readiness;
import org.jspecify.annotations.Nullable;

/**
 * Ready while Redis answers the node; a check does no I/O. Settings may come from a bean, so they are known too late to
 * take the check away: turned off, it is always up.
 */
@Readiness
@Singleton
public final class RedisReadiness implements HealthCheck, Adapter {
    private volatile @Nullable BooleanSupplier reachable;

    @Override
    public void started(LockSettings settings, BooleanSupplier reachable) {
        if (settings.readiness()) {
            this.reachable = reachable;
        }
    }

    @Override
    public HealthCheckResponse call() {
        BooleanSupplier followed = reachable;
        if (followed == null) {
            return response(true, "not checked");
        }
        return followed.getAsBoolean() ? response(true, "reachable") : response(false, "unreachable");
    }

    private static HealthCheckResponse response(boolean up, String redis) {
        return new HealthCheckResponse("cdilock", up ? Status.UP : Status.DOWN, Optional.of(Map.of("redis", redis)));
    }
}
