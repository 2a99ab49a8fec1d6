package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.RedisConnection;
import dev.cdilock.internal.redis.recovery.Greeting;
import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.store.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisNoScriptException;

/**
 * Calls that share one round trip, and with {@code replica-acks} one {@code WAIT} behind them. Where the server allows
 * it, calls of one script also share one run of it, which saves Redis a third of its work.
 */
final class Batch {
    /** Keeps one run of a script, during which Redis serves nobody else, to about a millisecond. */
    private static final int MOST_COMBINED = 64;

    final int bytes;
    final int timeoutMillis;
    long sentAt;

    /** Why the batch has no replies. */
    @Nullable
    Throwable broken;

    /** The calls, a list for each command. */
    private final List<List<Call>> groups = new ArrayList<>(2);

    /** A reply or a {@link Failure} for each call, in the order of the groups. */
    private final List<Object> replies = new ArrayList<>();

    private final Limits limits;
    private final Greeting greeting;
    private int commands;
    private boolean grants;
    private boolean acquires;
    private boolean checksRecord;
    private boolean waits;
    private boolean combiningWasRefused;
    private @Nullable Script unknownScript;
    private @Nullable Failure unacknowledged;

    /** With a timeout of 0, the most patient call sets it. */
    Batch(List<Call> calls, int timeoutMillis, Limits limits, boolean combine, Greeting greeting) {
        this.limits = limits;
        this.greeting = greeting;
        int size = 0;
        int longest = 0;
        for (Call call : calls) {
            size += call.bytes();
            longest = Math.max(longest, call.timeoutMillis);
            List<Call> group = call.follows ? groups.get(groups.size() - 1) : combine ? groupFor(call) : null;
            if (group == null) {
                group = new ArrayList<>(combine ? calls.size() : 1);
                // Releases go first, so that combining puts no acquire ahead of the release that it came after.
                groups.add(combine && Script.RELEASE.equals(call.script) ? 0 : groups.size(), group);
            }
            group.add(call);
        }
        bytes = size;
        this.timeoutMillis = timeoutMillis > 0 ? timeoutMillis : longest;
    }

    private @Nullable List<Call> groupFor(Call call) {
        for (int i = groups.size() - 1; i >= 0; i--) {
            List<Call> group = groups.get(i);
            if (group.size() < MOST_COMBINED && call.combinesWith(group.get(0))) {
                return group;
            }
            // Acquires keep their order, since it is that of the queue.
            if (call.acquires() && group.get(0).acquires()) {
                return null;
            }
        }
        return null;
    }

    void write(RedisConnection connection) {
        List<Script> loaded = new ArrayList<>();
        for (List<Call> group : groups) {
            Call first = group.get(0);
            Script script = first.script;
            if (first.asking) {
                write(connection, new CommandArguments(Command.ASKING));
            }
            if (script == null) {
                write(connection, Objects.requireNonNull(first.plain));
            } else {
                boolean withSource = needsSource(group) && !loaded.contains(script) && loaded.add(script);
                write(connection, script.command(withSource, group));
            }
            waits |= first.grants() && limits.replicaAcks() > 0;
            grants |= first.grants();
            acquires |= first.acquires();
        }
        Argument recordKey = grants ? greeting.keyToCheck() : null;
        if (recordKey != null) {
            checksRecord = true;
            write(connection, new CommandArguments(Command.GET).add(recordKey));
        }
        if (waits) {
            int millis = Math.max(1, Math.min(limits.ackMillis(), timeoutMillis * 3 / 4));
            write(
                    connection,
                    new CommandArguments(Command.WAIT).add(limits.replicaAcks()).add(millis));
        }
        connection.flush();
    }

    private static boolean needsSource(List<Call> group) {
        for (Call call : group) {
            if (call.needsSource) {
                return true;
            }
        }
        return false;
    }

    private void write(RedisConnection connection, CommandArguments command) {
        connection.write(command);
        commands++;
    }

    void read(RedisConnection connection) {
        List<Object> received = connection.read(commands, timeoutMillis);
        int at = 0;
        for (List<Call> group : groups) {
            at += group.get(0).asking ? 1 : 0;
            Object reply = received.get(at++);
            if (reply instanceof JedisNoScriptException) {
                unknownScript = group.get(0).script;
            }
            if (group.size() == 1 || Errors.refusesAnyScript(reply)) {
                replies.addAll(Collections.nCopies(group.size(), reply));
            } else if (reply instanceof List<?> each && each.size() == group.size()) {
                replies.addAll(each);
            } else {
                // Sent alone, each call will get a refusal of its own if it deserves one.
                combiningWasRefused = true;
                replies.addAll(
                        Collections.nCopies(group.size(), new Failure("Redis refused: " + reply, null, true, false)));
            }
        }
        Object record = checksRecord ? received.get(at++) : null;
        unacknowledged = waits ? shortfall(received.get(at)) : null;
        // A refusal says why itself.
        if (grants
                && !greeting.vouchesFor(record, acquires)
                && replies.stream().anyMatch(reply -> !(reply instanceof RuntimeException))) {
            throw new Greeting.Emptied();
        }
    }

    private @Nullable Failure shortfall(Object acks) {
        if (acks instanceof RuntimeException error) {
            return Errors.failure(error, true);
        }
        String reason = acks + " replicas confirmed it in time, and cdilock.replica-acks is " + limits.replicaAcks();
        return (Long) acks >= limits.replicaAcks() ? null : new Failure(reason, null, true, false);
    }

    boolean isOneRelease() {
        return groups.size() == 1
                && groups.get(0).size() == 1
                && Script.RELEASE.equals(groups.get(0).get(0).script);
    }

    List<Object> replies() {
        return replies;
    }

    /** A script that Redis did not know, if there was one. */
    @Nullable
    Script unknownScript() {
        return unknownScript;
    }

    boolean combiningWasRefused() {
        return combiningWasRefused;
    }

    List<List<Call>> groups() {
        return groups;
    }

    /** Why the grants and renewals among the replies do not count, if too few replicas have them. */
    @Nullable
    Failure unacknowledged() {
        return unacknowledged;
    }
}
