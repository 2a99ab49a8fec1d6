package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.recovery.KnownPrimaries;
import dev.cdilock.internal.redis.recovery.RollCall;
import dev.cdilock.internal.redis.recovery.ServerInfo;
import dev.cdilock.internal.redis.recovery.Window;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outage;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;

/** One Redis server: a lane for renewals alone, and a lane for everything else. */
final class Server {
    private static final long PING_AFTER = TimeUnit.SECONDS.toNanos(2);

    /** A holder must notice a restart well inside the recovery window that another node opens. */
    private static final long CHECK_EVERY = TimeUnit.MILLISECONDS.toNanos(500);

    private final HostAndPort address;
    private final Topology topology;
    private final KnownPrimaries known;
    private final Limits limits;
    private final ServerStatus status;
    private final Reconnector forCommands;
    private final Reconnector forRenewals;
    private final Lane commands;
    private final Lane renewals;
    private final ServerCheck check;
    private final RollCall rollCall;
    private volatile boolean answersInfo;
    private volatile long awaySince = Long.MAX_VALUE;
    private long checkedAt;

    Server(HostAndPort address, Answers answers, TransportContext context) {
        this.address = address;
        topology = context.topology();
        known = context.recovery().primaries();
        limits = context.limits();
        status = new ServerStatus(address, context, this::firstAnswer);
        forCommands = new Reconnector(address, status, context);
        forRenewals = new Reconnector(address, status, context);
        commands = new Lane("commands", forCommands, status, answers, context);
        renewals = new Lane("renewals", forRenewals, status, answers, context);
        check = new ServerCheck(address, topology, context.keys(), limits, status, commands::add);
        rollCall = new RollCall(
                address, context.recovery().roster(), limits, context.scheduler(), commands::add, this::recordIsGone);
    }

    /** Connects both lanes before a lock needs them. */
    void start() {
        commands.start();
        renewals.start();
        ping(commands);
        ping(renewals);
    }

    Lane queue(Call call) {
        return (call.grants() && !call.acquires() ? renewals : commands).add(call);
    }

    /** Returns false if it should be closed: it has no role and no work, or is closed already. */
    boolean watch(long now, boolean isPrimary) {
        if (commands.isClosed()) {
            return false;
        }
        awaySince = status.outage() == null ? Long.MAX_VALUE : Math.min(awaySince, now);
        boolean commandsInUse = watch(commands, now, isPrimary);
        boolean renewalsInUse = watch(renewals, now, isPrimary);
        renewLogin(forCommands, commands);
        renewLogin(forRenewals, renewals);
        if (isPrimary && (answersInfo || forCommands.greeting().info() != null)) {
            checkIdentity(now);
        }
        Window window = forCommands.greeting().window();
        if (window != null && forCommands.isConnected() && (isPrimary || window.isOpen(now))) {
            callRoll(window, now);
        }
        if (isPrimary && status.isUp()) {
            check.runIfDue(now);
        }
        return isPrimary || commandsInUse || renewalsInUse;
    }

    private boolean watch(Lane lane, long now, boolean isPrimary) {
        lane.watch(now, isPrimary);
        long idle = lane.idleFor(now);
        if (isPrimary && idle >= (isUp() ? PING_AFTER : Limits.WATCH_PERIOD)) {
            ping(lane);
        }
        return idle < PING_AFTER;
    }

    /** If it fails, the connection lasts until Redis ends it, and the next one logs in with the client's latest token. */
    private void renewLogin(Reconnector reconnector, Lane lane) {
        CommandArguments auth = reconnector.takeRenewedLogin();
        if (auth != null) {
            lane.add(new Call(auth, limits.timeoutMillis() / 2, ok -> {}, failure -> {}))
                    .send();
        }
    }

    /** Finds a dead connection soon, a primary that has become a replica, a new one behind a proxy, and a new policy. */
    private void checkIdentity(long now) {
        if (forCommands.connectingFor(now) > 0 || (forCommands.isConnected() && now - checkedAt < CHECK_EVERY)) {
            return;
        }
        checkedAt = now;
        CommandArguments info = new CommandArguments(Command.INFO);
        // Not among the renewals, which on a silent connection would wait for its longer timeout.
        commands.add(new Call(info, limits.timeoutMillis() / 2, reply -> identityRead(reply, now), failure -> {}))
                .send();
    }

    private void identityRead(Object reply, long askedAt) {
        ServerInfo info = forCommands.greeting().info() == null ? null : ServerInfo.parse(reply);
        if (info == null) {
            status.readConfiguration(Replies.text(reply));
        } else if (info.isReadOnlyReplica()) {
            reconnect("it has become a replica");
        } else if (topology.isCluster() && known.windowAt(address) == null && check.hasPassed()) {
            // It had no slot to keep a record in when it was greeted.
            reconnect("it has become a primary");
        } else {
            status.check(info, askedAt);
            known.refresh(address, info);
            leaveOthersThan(info.identity());
        }
    }

    private void reconnect(String why) {
        forCommands.cut(why);
        forRenewals.cut(why);
    }

    /** The other lane may have met a newer record, which only this one can answer for. */
    private void callRoll(Window window, long now) {
        if (window.equals(known.windowAt(address))) {
            rollCall.runIfDue(window, now);
        } else {
            recordIsGone(window);
        }
    }

    private void recordIsGone(Window window) {
        forCommands.cutIfItRead(window);
        forRenewals.cutIfItRead(window);
    }

    /** Calls the roll once more, if that needs no new connection. */
    Optional<Call> lastRollCall(long now) {
        return Optional.ofNullable(forCommands.greeting().window())
                .filter(window -> forCommands.isConnected())
                .map(window -> rollCall.run(window, now));
    }

    /** Tells whether a window is open that may close before the instant. */
    boolean recoversUntilBefore(long instant, long now) {
        Window window = forCommands.greeting().window();
        return window != null && window.isOpen(now) && window.earliestEnd() < instant;
    }

    /** Makes each lane connect again that is connected to some other server. */
    void leaveOthersThan(String identity) {
        forCommands.cutUnless(identity);
        forRenewals.cutUnless(identity);
    }

    /** Keeps an idle connection open, finds a dead one before a lock does, and tells when an outage is over. */
    private void ping(Lane lane) {
        lane.add(new Call(new CommandArguments(Command.PING), limits.timeoutMillis() / 2, pong -> {}, this::pingFailed))
                .send();
    }

    private void pingFailed(Failure failure) {
        if (Errors.isRefusal(failure)) {
            status.down(failure);
        }
    }

    private void firstAnswer() {
        commands.add(new Call(
                        new CommandArguments(Command.INFO), limits.timeoutMillis(), this::infoRead, failure -> {}))
                .send();
        check.run();
    }

    private void infoRead(Object reply) {
        status.learn(Replies.text(reply));
        answersInfo = true;
    }

    boolean mayCombine() {
        return status.mayCombine();
    }

    boolean isUp() {
        return status.isUp();
    }

    @Nullable
    Outage outage() {
        Failure failure = status.outage();
        long since = awaySince;
        return failure == null || since == Long.MAX_VALUE ? null : new Outage(failure, since);
    }

    boolean isRefusing() {
        return status.isRefusing();
    }

    /** Tells whether the first attempt to connect has ended, well or not. */
    boolean hasStarted() {
        return status.outage() != null || (check.hasResult() && (status.isRefusing() || forRenewals.isConnected()));
    }

    @Nullable
    Failure unfitness() {
        Failure missing = check.missingCommand();
        return missing != null ? missing : status.eviction();
    }

    void close() {
        status.close();
        commands.close();
        renewals.close();
    }
}
