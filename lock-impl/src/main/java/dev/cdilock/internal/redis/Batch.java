package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;

/** Calls that share one round trip, and with {@code replica-acks} one {@code WAIT} behind them. */
final class Batch {
    private static final Failure REPLACED = new Failure("Redis has a new primary", null, true, false);

    final int bytes;
    final int timeoutMillis;
    long sentAt;

    /** Why the batch has no replies. */
    @Nullable
    Throwable broken;

    private final List<Call> calls;
    private final Limits limits;
    private List<Object> replies = List.of();
    private int commands;
    private boolean waits;

    Batch(List<Call> calls, int bytes, int timeoutMillis, Limits limits) {
        this.calls = calls;
        this.bytes = bytes;
        this.timeoutMillis = timeoutMillis;
        this.limits = limits;
    }

    void write(Wire wire) {
        List<Script> loaded = new ArrayList<>();
        for (Call call : calls) {
            if (call.asking) {
                write(wire, new CommandArguments(Command.ASKING));
            }
            boolean withSource = call.needsSource && call.script != null && !loaded.contains(call.script);
            if (withSource) {
                loaded.add(call.script);
            }
            write(wire, call.command(withSource));
            waits |= call.grants() && limits.replicaAcks() > 0;
        }
        if (waits) {
            int millis = Math.max(1, Math.min(limits.ackMillis(), timeoutMillis * 3 / 4));
            write(
                    wire,
                    new CommandArguments(Command.WAIT).add(limits.replicaAcks()).add(millis));
        }
        wire.flush();
    }

    private void write(Wire wire, CommandArguments command) {
        wire.write(command);
        commands++;
    }

    void read(Wire wire) {
        replies = wire.read(commands, timeoutMillis);
    }

    List<Object> replies() {
        return replies;
    }

    /** Gives each call its reply or its failure. {@code replaced} says that the server is no longer a primary. */
    void answer(Answers answers, Lane lane, boolean replaced) {
        if (broken != null) {
            answers.fail(calls, Errors.failure(broken, true));
            return;
        }
        Failure unsafe = replaced ? REPLACED : waits ? unacknowledged(replies.get(commands - 1)) : null;
        int at = 0;
        for (Call call : calls) {
            at += call.asking ? 1 : 0;
            answers.deliver(call, replies.get(at++), unsafe, lane);
        }
    }

    private @Nullable Failure unacknowledged(Object acks) {
        if (acks instanceof RuntimeException error) {
            return Errors.failure(error, true);
        }
        String shortfall = acks + " replicas confirmed it in time, and cdilock.replica-acks is " + limits.replicaAcks();
        return (Long) acks >= limits.replicaAcks() ? null : new Failure(shortfall, null, true, false);
    }
}
