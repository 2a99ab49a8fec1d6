package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisRedirectionException;

/**
 * Finds out whether a primary that answers can also grant locks. It does not learn that from calls, since a node that is
 * not ready gets none.
 *
 * <p>Each round tries a write that changes nothing. Until they have once worked, a script and {@code WAIT} follow it. The
 * steps go one at a time, as some proxies refuse a command by hanging up. Rounds may overlap, and the later word counts.
 */
final class ServerCheck {
    private static final long PERIOD = TimeUnit.SECONDS.toNanos(1);
    private static final int HANG_UPS_TO_BELIEVE = 3;

    private final HostAndPort address;
    private final Topology topology;
    private final Keys keys;
    private final Limits limits;
    private final ServerStatus status;
    private final Function<Call, Outbox> queue;
    private volatile boolean hasCommands;
    private volatile boolean hasResult;
    private volatile @Nullable Failure missingCommand;
    private volatile int bucket;
    private volatile int hangUps;
    private long ranAt;

    enum Step {
        WRITE,
        SCRIPT,
        WAIT
    }

    ServerCheck(
            HostAndPort address,
            Topology topology,
            Keys keys,
            Limits limits,
            ServerStatus status,
            Function<Call, Outbox> queue) {
        this.address = address;
        this.topology = topology;
        this.keys = keys;
        this.limits = limits;
        this.status = status;
        this.queue = queue;
    }

    /** For the timer thread. */
    void runIfDue(long now) {
        if (!hasResult || now - ranAt >= PERIOD) {
            ranAt = now;
            run();
        }
    }

    void run() {
        for (int tried = 0; tried < Keys.BUCKETS; tried++) {
            int candidate = (bucket + tried) % Keys.BUCKETS;
            if (topology.primary(candidate).equals(address)) {
                bucket = candidate;
                send(Step.WRITE);
                return;
            }
        }
    }

    /** Tells whether the server has ever run a script in a bucket of its own. */
    boolean hasPassed() {
        return hasCommands;
    }

    boolean hasResult() {
        return hasResult;
    }

    /** Returns the server's refusal, if it lacks a command that locks need. */
    @Nullable
    Failure missingCommand() {
        return missingCommand;
    }

    private void send(Step step) {
        Argument key = keys.absentKeyOf(bucket);
        CommandArguments command;
        if (step == Step.WRITE) {
            command = new CommandArguments(Command.SET).add(key).add("0").add("XX");
        } else if (step == Step.SCRIPT) {
            command = Script.CHECK.command(key);
        } else {
            command = new CommandArguments(Command.WAIT).add(0).add(1);
        }
        queue.apply(new Call(command, limits.timeoutMillis(), reply -> passed(step), failure -> failed(step, failure)))
                .send();
    }

    private void passed(Step step) {
        if (!hasCommands && step == Step.WRITE) {
            send(Step.SCRIPT);
        } else if (step == Step.SCRIPT && limits.replicaAcks() > 0) {
            send(Step.WAIT);
        } else {
            hasCommands = true;
            missingCommand = null;
            status.grants();
            hasResult = true;
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // a count that is lost costs one more round
    private void failed(Step step, Failure failure) {
        if (failure.cause() instanceof JedisRedirectionException && topology.isCluster()) {
            bucket = (bucket + 1) % Keys.BUCKETS;
        } else if (Errors.isRefusal(failure)) {
            refused(failure, Errors.isAboutAMissingCommand(failure));
        } else if (step != Step.WRITE && Errors.isHangUp(failure) && ++hangUps >= HANG_UPS_TO_BELIEVE) {
            String reason = step == Step.WAIT ? "WAIT" + Errors.NEEDS_WAIT : "a script" + Errors.NEEDS_SCRIPTS;
            refused(new Failure("Redis hangs up on " + reason, failure.cause(), false, true), true);
        }
    }

    private void refused(Failure failure, boolean isMissing) {
        missingCommand = isMissing ? failure : null;
        status.refuses(failure);
        hasResult = true;
    }
}
