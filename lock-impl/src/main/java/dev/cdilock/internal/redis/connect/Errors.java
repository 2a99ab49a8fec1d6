package dev.cdilock.internal.redis.connect;

import dev.cdilock.internal.store.Failure;
import java.net.SocketTimeoutException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** Reads Redis's errors. Redis 6.2 wraps those raised inside a script, so the codes are looked for anywhere. */
public final class Errors {
    /** The whole package logs under this one name. */
    public static final String LOGGER = "dev.cdilock.internal.redis.RedisStore";

    public static final String NEEDS_WAIT = "; cdilock.replica-acks needs WAIT: allow it, or set that to 0";
    public static final String NEEDS_SCRIPTS = "; locks need scripts that may call TIME, GET, SET, DEL and PEXPIRE";

    /** Redis repeats the arguments of a command that it does not know, and those of HELLO and AUTH hold the password. */
    private static final String ARGUMENTS = ", with args beginning with";

    private static final int DEEPEST_CAUSE = 10;
    private static final String LACKS =
            "(?i:unknown (redis )?command|unsupported command|permissions to run|can't run this command|not allowed from script)";
    private static final Pattern MISSING = Pattern.compile(LACKS);
    private static final Pattern LASTING = Pattern.compile("\\b(CDILOCK|WRONGPASS|NOAUTH|NOPERM|OOM|WRONGTYPE|AUTH|ACL"
            + "|CROSSSLOT)\\b|user executing the script|DB index|not allowed in cluster mode|" + LACKS);
    private static final Pattern WRONG_SERVER = Pattern.compile("\\b(READONLY|NOAUTH|CLUSTERDOWN|MASTERDOWN)\\b");
    private static final Pattern ANY_SCRIPT = Pattern.compile("(NOSCRIPT|LOADING|BUSY)\\b");
    private static final Pattern STATE =
            Pattern.compile("\\b(LOADING|BUSY|CLUSTERDOWN|MASTERDOWN|TRYAGAIN|READONLY|NOAUTH|NOREPLICAS|MISCONF)\\b"
                    + "|max number of clients");

    /** The first that matches a refusal is added to it. */
    private static final List<Advice> ADVICE = List.of(
            new Advice(LACKS + ".{1,6}\\b(?i:wait)\\b", NEEDS_WAIT),
            new Advice(LACKS + ".{1,6}\\b(?i:hello)\\b", "; give the client no protocol, so that it sends no HELLO"),
            new Advice("unknown command .(?i:set)\\b", "; if this is a Sentinel, start the URL with redis-sentinel://"),
            new Advice("^(?=.*" + LACKS + ").*(?i:script|eval|time)", NEEDS_SCRIPTS),
            new Advice(
                    "\\bCROSSSLOT\\b",
                    "; this server does not end a hash tag at its first }, so leave braces out of the lock's name"));

    private record Advice(Pattern refusal, String text) {
        Advice(String refusal, String text) {
            this(Pattern.compile(refusal), text);
        }
    }

    private Errors() {}

    public static Failure failure(Throwable thrown, boolean mayHaveRun) {
        Throwable error = withoutArguments(thrown);
        if (error instanceof JedisRedirectionException) {
            return new Failure(
                    "Redis redirected the call (" + error.getMessage()
                            + "); a Cluster needs a RedisClusterClient, or a URL whose user may run CLUSTER SLOTS",
                    error,
                    mayHaveRun,
                    false);
        }
        if (error instanceof JedisDataException refusal) {
            String message = String.valueOf(error.getMessage());
            return new Failure("Redis refused: " + message + adviceOn(message), error, mayHaveRun, isLasting(refusal));
        }
        return new Failure("Redis could not be reached: " + error.getMessage(), error, mayHaveRun, false);
    }

    /** Adds to a refusal. It has no cause, as that may repeat a password. */
    static JedisDataException explained(JedisDataException refusal, String explanation) {
        return new JedisDataException(withoutArguments(refusal).getMessage() + "; " + explanation);
    }

    private static Throwable withoutArguments(Throwable error) {
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++, cause = cause.getCause()) {
            String message = String.valueOf(cause.getMessage());
            if (cause instanceof JedisDataException && message.contains(ARGUMENTS)) {
                return new JedisDataException(message.substring(0, message.indexOf(ARGUMENTS)));
            }
        }
        return error;
    }

    private static String adviceOn(String refusal) {
        for (Advice advice : ADVICE) {
            if (advice.refusal().matcher(refusal).find()) {
                return advice.text();
            }
        }
        return "";
    }

    /** Tells whether Redis refused a command for a reason that may pass, and not because it never takes it. */
    public static boolean isAboutTheServersState(JedisDataException refusal) {
        return STATE.matcher(String.valueOf(refusal.getMessage())).find();
    }

    public static boolean isLasting(JedisDataException refusal) {
        return LASTING.matcher(String.valueOf(refusal.getMessage())).find();
    }

    /** Tells whether the server lacks the command, or keeps it from this user. */
    public static boolean isAboutAMissingCommand(Failure failure) {
        return isRefusal(failure) && MISSING.matcher(failure.reason()).find();
    }

    /** Tells whether a Cluster has moved a command's keys, or some of them, to another primary. */
    public static boolean isAboutAMovingSlot(@Nullable Throwable error) {
        return error instanceof JedisRedirectionException
                || (error instanceof JedisDataException
                        && String.valueOf(error.getMessage()).startsWith("TRYAGAIN"));
    }

    public static boolean isTimeout(Throwable error) {
        return error.getCause() instanceof SocketTimeoutException;
    }

    /** Tells whether the other side ended the connection. The library's own cuts have other words, and no cause. */
    public static boolean isHangUp(Failure failure) {
        return failure.cause() instanceof JedisConnectionException broken
                && !isTimeout(broken)
                && (broken.getCause() != null || failure.reason().contains("end of stream"));
    }

    public static boolean isRefusal(Failure failure) {
        return failure.cause() instanceof JedisDataException;
    }

    /** Tells whether Redis refused to start a script for a reason that has nothing to do with its keys. */
    public static boolean refusesAnyScript(Object reply) {
        return reply instanceof JedisDataException error
                && ANY_SCRIPT.matcher(String.valueOf(error.getMessage())).lookingAt();
    }

    /** Tells whether a new connection might do better, as when a host name or a slot has moved to a new primary. */
    public static boolean callsForNewConnection(Object reply) {
        return reply instanceof JedisDataException error
                && WRONG_SERVER.matcher(String.valueOf(error.getMessage())).find();
    }
}
