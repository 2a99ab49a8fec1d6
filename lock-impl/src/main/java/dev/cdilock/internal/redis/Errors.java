package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import java.net.SocketTimeoutException;
import java.util.regex.Pattern;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** Reads Redis's errors. Redis 6.2 wraps those raised inside a script, so the codes are looked for anywhere. */
final class Errors {
    /** The whole package logs under this one name. */
    static final String LOGGER = "dev.cdilock.internal.redis.RedisStore";

    private static final Pattern LASTING = Pattern.compile(
            "\\b(CDILOCK|WRONGPASS|NOAUTH|NOPERM|OOM|WRONGTYPE|AUTH|ACL)\\b|user executing the script|DB index");
    private static final Pattern WRONG_SERVER = Pattern.compile("\\b(READONLY|NOAUTH|CLUSTERDOWN)\\b");
    private static final Pattern ANY_SCRIPT = Pattern.compile("(NOSCRIPT|LOADING|BUSY)\\b");
    private static final Pattern STATE =
            Pattern.compile("\\b(LOADING|BUSY|CLUSTERDOWN|MASTERDOWN|TRYAGAIN|READONLY|NOAUTH|NOREPLICAS|MISCONF)\\b");

    private Errors() {}

    static Failure failure(Throwable error, boolean mayHaveRun) {
        if (error instanceof JedisRedirectionException) {
            return new Failure(
                    "Redis redirected the call (" + error.getMessage() + "); a Cluster needs a RedisClusterClient",
                    error,
                    mayHaveRun,
                    false);
        }
        if (error instanceof JedisDataException) {
            String message = String.valueOf(error.getMessage());
            return new Failure(
                    "Redis refused: " + message,
                    error,
                    mayHaveRun,
                    LASTING.matcher(message).find());
        }
        return new Failure("Redis could not be reached: " + error.getMessage(), error, mayHaveRun, false);
    }

    /** Tells whether Redis refused a command for a reason that may pass, and not because it never takes it. */
    static boolean isAboutTheServersState(JedisDataException refusal) {
        return STATE.matcher(String.valueOf(refusal.getMessage())).find();
    }

    static boolean isTimeout(Throwable error) {
        return error.getCause() instanceof SocketTimeoutException;
    }

    static boolean isRefusal(Failure failure) {
        return failure.cause() instanceof JedisDataException;
    }

    /** Tells whether Redis refused to start a script for a reason that has nothing to do with its keys. */
    static boolean refusesAnyScript(Object reply) {
        return reply instanceof JedisDataException error
                && ANY_SCRIPT.matcher(String.valueOf(error.getMessage())).lookingAt();
    }

    /** Tells whether a new connection might do better, as when a host name or a slot has moved to a new primary. */
    static boolean callsForNewConnection(Object reply) {
        return reply instanceof JedisDataException error
                && WRONG_SERVER.matcher(String.valueOf(error.getMessage())).find();
    }
}
