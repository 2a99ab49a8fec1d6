package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import java.lang.System.Logger.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** Turns replies into answers. It sends a call again only when Redis has said that it did not run it. */
final class Answers {
    private static final System.Logger LOG = System.getLogger(RedisStore.class.getName());
    private static final int MAX_RESENDS = 8;

    private final Router router;

    Answers(Router router) {
        this.router = router;
    }

    /** {@code unsafe} is why a grant or a renewal in this reply must not count, if there is a reason. */
    void deliver(Call call, Object reply, @Nullable Failure unsafe, Lane lane) {
        try {
            if (reply instanceof Failure failure) {
                call.onFailure.accept(failure);
            } else if (reply instanceof RuntimeException error) {
                refused(call, error, lane);
            } else if (unsafe != null && call.grants() && reply instanceof Long yes && yes > 0) {
                call.onFailure.accept(unsafe);
            } else {
                call.onReply.accept(reply);
            }
        } catch (RuntimeException | Error e) {
            LOG.log(Level.ERROR, "cdi-lock could not handle a reply from Redis", e);
        }
    }

    private void refused(Call call, RuntimeException error, Lane lane) {
        Lane next = ++call.resends > MAX_RESENDS ? null : laneToResendOn(call, error, lane);
        if (next == null) {
            call.onFailure.accept(Errors.failure(error, false));
        } else {
            next.add(call).send();
        }
    }

    private @Nullable Lane laneToResendOn(Call call, RuntimeException error, Lane lane) {
        if (error instanceof JedisNoScriptException) {
            call.needsSource = true;
            return lane;
        }
        if (error instanceof JedisRedirectionException redirect && call.key != null && router.topology.isCluster()) {
            call.asking = error instanceof JedisAskDataException;
            if (!call.asking) {
                router.topology.moved(call.key.bucket(), redirect.getTargetNode());
            }
            return router.server(redirect.getTargetNode()).laneFor(call);
        }
        return null;
    }

    void fail(List<Call> calls, Failure failure) {
        for (Call call : calls) {
            try {
                call.onFailure.accept(failure);
            } catch (RuntimeException | Error e) {
                LOG.log(Level.ERROR, "cdi-lock could not handle a failed call", e);
            }
        }
    }
}
