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
    private static final int MAX_DETOURS = 8;

    private final Router router;
    private final Limits limits;

    Answers(Router router, Limits limits) {
        this.router = router;
        this.limits = limits;
    }

    /** {@code acks} is the reply to the batch's {@code WAIT}, if it had one. */
    void deliver(Call call, Object reply, @Nullable Object acks, Lane lane) {
        try {
            if (reply instanceof RuntimeException error) {
                refused(call, error, lane);
            } else if (acks != null && call.grants() && reply instanceof Long yes && yes > 0 && !isEnough(acks)) {
                call.onFailure.accept(unacknowledged(acks));
            } else {
                call.onReply.accept(reply);
            }
        } catch (RuntimeException e) {
            LOG.log(Level.ERROR, "cdi-lock could not handle a reply from Redis", e);
        }
    }

    private boolean isEnough(Object acks) {
        return acks instanceof Long count && count >= limits.replicaAcks();
    }

    private Failure unacknowledged(Object acks) {
        return acks instanceof RuntimeException error
                ? Errors.failure(error, true)
                : new Failure(
                        acks + " replicas confirmed it in time, and cdilock.replica-acks is " + limits.replicaAcks(),
                        null,
                        true,
                        false);
    }

    private void refused(Call call, RuntimeException error, Lane lane) {
        Lane next = ++call.detours > MAX_DETOURS ? null : detour(call, error, lane);
        if (next == null) {
            call.onFailure.accept(Errors.failure(error, false));
        } else {
            next.add(call).send();
        }
    }

    private @Nullable Lane detour(Call call, RuntimeException error, Lane lane) {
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
            } catch (RuntimeException e) {
                LOG.log(Level.ERROR, "cdi-lock could not handle a failed call", e);
            }
        }
    }
}
