package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.recovery.Confirmation;
import dev.cdilock.internal.redis.recovery.ServerInfo;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.time.Scheduler;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** What a server's lanes know of it: whether it answers, grants, is still a primary, and may be sent combined calls. */
final class ServerStatus {
    private static final System.Logger LOG = System.getLogger(Errors.LOGGER);
    private static final long COMBINING_PAUSE = TimeUnit.MINUTES.toNanos(10);
    private static final Pattern REPLICAS = Pattern.compile("connected_slaves:(\\d{1,9})");

    private final HostAndPort address;
    private final Topology topology;
    private final Confirmation confirmation;
    private final Limits limits;
    private final Scheduler scheduler;
    private final BooleanSupplier subscribed;
    private final Runnable onFirstAnswer;
    private final boolean wasPrimary;
    private final AtomicReference<@Nullable Failure> outage = new AtomicReference<>();
    private final AtomicReference<@Nullable Failure> refusal = new AtomicReference<>();
    private final AtomicReference<@Nullable Failure> eviction = new AtomicReference<>();
    private volatile boolean answered;
    private volatile boolean standalone;
    private volatile boolean closed;
    private volatile long combineAgainAt;

    ServerStatus(HostAndPort address, TransportContext context, Runnable onFirstAnswer) {
        this.address = address;
        this.onFirstAnswer = onFirstAnswer;
        topology = context.topology();
        confirmation = context.recovery().confirmation();
        limits = context.limits();
        scheduler = context.scheduler();
        subscribed = context.subscribed();
        wasPrimary = topology.primaries().contains(address);
    }

    /** Tells whether calls were routed here as to a primary, and it is one no longer. */
    boolean wasReplaced() {
        return wasPrimary && !topology.primaries().contains(address);
    }

    void up() {
        if (outage.get() != null && outage.getAndSet(null) != null) {
            log(Level.INFO, this + " answers again");
        }
        if (!answered) {
            firstAnswer();
        }
    }

    private synchronized void firstAnswer() {
        if (!answered) {
            onFirstAnswer.run();
            answered = true;
        }
    }

    void down(Failure failure) {
        if (address.equals(Topology.UNNAMED) && !topology.primaries().contains(address)) {
            // It only stood in until the primaries were found.
            return;
        }
        // A replica refuses first a write, and then the connection.
        boolean isKnown = refusal.get() != null && Errors.isRefusal(failure);
        if (outage.getAndSet(failure) == null && !closed && !isKnown) {
            log(Level.WARNING, "Locks on " + this + " are unavailable until it is back. " + failure.reason());
        }
    }

    /** The server answers, and would refuse a new lock. */
    void refuses(Failure failure) {
        if (refusal.getAndSet(failure) == null && outage.get() == null && !closed) {
            log(Level.WARNING, "New locks on " + this + " are unavailable. " + failure.reason());
        }
    }

    void grants() {
        if (refusal.get() != null && refusal.getAndSet(null) != null) {
            log(Level.INFO, this + " grants locks again");
        }
    }

    boolean isRefusing() {
        return refusal.get() != null || eviction.get() != null || doubt() != null;
    }

    /** Returns why the server may no longer be the primary, or null. */
    @Nullable
    Failure doubt() {
        return confirmation.doubt(scheduler);
    }

    /** Reads what a server that takes part in recovery said when it was asked then. */
    void check(ServerInfo info, long askedAt) {
        readConfiguration(info.text());
        confirmation.byReplicas(address, info.text(), askedAt);
    }

    /** Returns why this node will not ask the server for a lock, if it may evict one. */
    @Nullable
    Failure eviction() {
        return eviction.get();
    }

    /** Reads any reply to {@code INFO}, since a new primary or an operator may bring another policy. */
    void readConfiguration(String info) {
        standalone = info.contains("_mode:standalone");
        Failure found = limits.allowsEviction() ? null : Eviction.refusalOf(info);
        if (eviction.getAndSet(found) == null && found != null) {
            log(Level.WARNING, "New locks on " + this + " are unavailable. " + found.reason());
        }
    }

    @Nullable
    Failure outage() {
        return outage.get();
    }

    boolean isUp() {
        return answered && outage.get() == null;
    }

    /**
     * Tells whether one script may name the keys of several locks. A proxy that shards would run it on the first key's
     * server alone, so this takes a server that says it is standalone and that also lets the node subscribe.
     */
    boolean mayCombine() {
        return standalone && subscribed.getAsBoolean() && scheduler.now() >= combineAgainAt;
    }

    void stopCombining() {
        combineAgainAt = scheduler.now() + COMBINING_PAUSE;
    }

    /** Reads the first reply to {@code INFO}. */
    void learn(String info) {
        readConfiguration(info);
        Matcher replicas = REPLICAS.matcher(info);
        if (!address.equals(Topology.UNNAMED)
                && replicas.find()
                && Integer.parseInt(replicas.group(1)) > limits.replicaAcks()) {
            log(
                    Level.WARNING,
                    this + " can be replaced by a replica while it still grants locks to nodes that are cut off with"
                            + " it, and neither holder is then told. Set cdilock.replica-acks=" + replicas.group(1)
                            + ", or fence the work that must not overlap");
        }
    }

    /** A log handler that throws must not cost the calls of this round trip their replies. */
    @SuppressWarnings("EmptyCatch") // there is nowhere left to report it
    private static void log(Level level, String text) {
        try {
            LOG.log(level, text);
        } catch (RuntimeException unloggable) {
        }
    }

    /** Connections that break from now on are no outage. */
    void close() {
        closed = true;
    }

    @Override
    public String toString() {
        return address.equals(Topology.UNNAMED) ? "Redis" : "Redis at " + address;
    }
}
