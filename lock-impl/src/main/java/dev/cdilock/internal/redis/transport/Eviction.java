package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.store.Failure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells from {@code INFO} whether a server may evict a held lock. */
final class Eviction {
    private static final Pattern EVICTS = Pattern.compile("maxmemory_policy:((?!noeviction)\\S+)");
    private static final Pattern UNLIMITED = Pattern.compile("(?m)^maxmemory:0$");

    private Eviction() {}

    /** Returns why the server must not be used, or null. A hosted server may have a limit and not show it. */
    static @Nullable Failure refusalOf(String info) {
        Matcher policy = EVICTS.matcher(info);
        if (!policy.find() || UNLIMITED.matcher(info).find()) {
            return null;
        }
        return new Failure(
                "Redis has maxmemory-policy " + policy.group(1)
                        + ", so it may evict a held lock and let a second holder in. Set maxmemory-policy noeviction:"
                        + " in redis.conf on every server, or in a hosted service's parameters. If a cache needs"
                        + " eviction, give the locks a Redis of their own. Where a second holder does no harm, set"
                        + " cdilock.allow-eviction=true",
                null,
                false,
                true);
    }
}
