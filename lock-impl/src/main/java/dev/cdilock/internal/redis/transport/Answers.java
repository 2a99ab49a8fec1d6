package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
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

    private final HostAndPort address;
    private final Topology topology;
    private final BiFunction<HostAndPort, Call, Outbox> queue;

    /** {@code queue} queues a call for any server. */
    Answers(HostAndPort address, Topology topology, BiFunction<HostAndPort, Call, Outbox> queue) {
        this.address = address;
        this.topology = topology;
        this.queue = queue;
    }

    /** Gives each call its reply or its failure. {@code replaced} is whether the server is no longer a primary. */
    void deliver(Batch batch, boolean replaced) {
        Failure broken = batch.broken == null ? null : Errors.failure(batch.broken, true);
        Failure unsafe = replaced ? REPLACED : batch.unacknowledged();
        int at = 0;
        for (List<Call> group : batch.groups()) {
            for (Call call : group) {
                deliver(call, broken != null ? broken : batch.replies().get(at++), unsafe);
            }
        }
    }

    /** {@code unsafe} is why a grant or a renewal in this reply must not count, if there is a reason. */
    private void deliver(Call call, Object reply, @Nullable Failure unsafe) {
        if (reply instanceof Failure failure) {
            call.fail(failure);
        } else if (reply instanceof RuntimeException error) {
            refused(call, error);
        } else if (unsafe != null && call.grants() && Replies.isGrant(reply)) {
            call.fail(unsafe);
        } else {
            call.reply(reply);
        }
    }

    private void refused(Call call, RuntimeException error) {
        Call copy = call.copyToResend();
        HostAndPort target = call.follows || copy.resends > MAX_RESENDS ? null : prepareToResend(copy, error);
        if (target == null) {
            call.fail(Errors.failure(error, false));
        } else {
            queue.apply(target, copy).send();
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
}
