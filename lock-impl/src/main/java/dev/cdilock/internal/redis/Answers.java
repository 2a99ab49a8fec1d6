package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.time.ErrorLog;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.exceptions.JedisAskDataException;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/** Turns one server's replies into answers. It sends a call again only when Redis has said that it did not run it. */
final class Answers {
    private static final int MAX_RESENDS = 8;
    private static final Failure REPLACED = new Failure("Redis has a new primary", null, true, false);

    private final ErrorLog replyErrors =
            ErrorLog.throttled(Errors.LOGGER, "cdi-lock could not handle a reply from Redis");
    private final ErrorLog failureErrors = ErrorLog.throttled(Errors.LOGGER, "cdi-lock could not handle a failed call");
    private final HostAndPort address;
    private final Topology topology;
    private final BiFunction<HostAndPort, Call, Outbox> queue;

    /** {@code queue} queues a call for any server. */
    Answers(HostAndPort address, Topology topology, BiFunction<HostAndPort, Call, Outbox> queue) {
        this.address = address;
        this.topology = topology;
        this.queue = queue;
    }

    /**
     * Gives each call its reply or its failure. It logs nothing, as the thread may be a caller's with no stack to spare.
     *
     * @param replaced whether the server is no longer a primary
     * @return what an answer threw, if one did; its call is then owed a failure
     */
    @Nullable
    Throwable deliver(Batch batch, boolean replaced) {
        Failure broken = batch.broken == null ? null : Errors.failure(batch.broken, true);
        Failure unsafe = replaced ? REPLACED : batch.unacknowledged();
        Throwable thrown = null;
        int at = 0;
        for (List<Call> group : batch.groups()) {
            for (Call call : group) {
                try {
                    deliver(call, broken != null ? broken : batch.replies().get(at++), unsafe);
                } catch (Throwable e) {
                    if (call.state() == Call.State.WAITING) {
                        throw e;
                    }
                    thrown = e;
                }
            }
        }
        return thrown;
    }

    /** {@code unsafe} is why a grant or a renewal in this reply must not count, if there is a reason. */
    private void deliver(Call call, Object reply, @Nullable Failure unsafe) {
        if (reply instanceof Failure failure) {
            fail(call, failure);
        } else if (reply instanceof RuntimeException error) {
            refused(call, error);
        } else if (unsafe != null && call.grants() && Replies.isGrant(reply)) {
            fail(call, unsafe);
        } else {
            call.reply(reply);
        }
    }

    private void refused(Call call, RuntimeException error) {
        Call copy = call.copyToResend();
        HostAndPort target = copy.resends > MAX_RESENDS ? null : prepareToResend(copy, error);
        if (target == null) {
            fail(call, Errors.failure(error, false));
            return;
        }
        // Sending comes after the replacement: once the copy is queued, nothing may fail this call as well.
        Outbox[] outbox = new Outbox[1];
        call.replaceWith(copy, replacement -> outbox[0] = queue.apply(target, replacement));
        if (outbox[0] != null) {
            outbox[0].send();
        }
    }

    /** Returns where the call should go, or null if sending it again would not help. */
    private @Nullable HostAndPort prepareToResend(Call copy, RuntimeException error) {
        if (error instanceof JedisNoScriptException) {
            copy.needsSource = true;
            return address;
        }
        if (error instanceof JedisRedirectionException redirect && copy.key != null && topology.isCluster()) {
            copy.asking = error instanceof JedisAskDataException;
            if (!copy.asking) {
                topology.moved(copy.key.bucket(), redirect.getTargetNode());
            }
            return redirect.getTargetNode();
        }
        return null;
    }

    private static void fail(Call call, Failure failure) {
        call.markFailed(failure);
        call.deliverFailure();
    }

    /** Gives the calls the failures that they are owed. One whose answer throws is still owed it. */
    void deliverFailures(List<Call> calls) {
        for (Call call : calls) {
            try {
                call.deliverFailure();
            } catch (Throwable e) {
                failureErrors.report(e);
            }
        }
    }

    /** Logs what went wrong with a reply. For library threads. */
    void report(Throwable thrown) {
        replyErrors.report(thrown);
    }
}
