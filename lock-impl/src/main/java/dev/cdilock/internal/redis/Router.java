package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outage;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** Sends each call to the present primary of its key, and keeps connections to the primaries and to no one else. */
final class Router {
    private final Topology topology;
    private final Greeter greeter;
    private final KnownPrimaries known;
    private final Roster roster;
    private final Confirmation confirmation;
    private final Keys keys;
    private final BooleanSupplier subscribed;
    private final Limits limits;
    private final Scheduler scheduler;
    private final Threads threads;

    /** Replaced whole, so that a thread that fails cannot leave it half changed. */
    private volatile Map<HostAndPort, Server> servers = new HashMap<>();

    private volatile boolean closed;

    /** {@code subscribed} tells whether the node is listening on its channel. */
    Router(
            Topology topology,
            Greeter greeter,
            KnownPrimaries known,
            Roster roster,
            Confirmation confirmation,
            Keys keys,
            BooleanSupplier subscribed,
            Limits limits,
            Scheduler scheduler,
            Threads threads) {
        this.topology = topology;
        this.greeter = greeter;
        this.known = known;
        this.roster = roster;
        this.confirmation = confirmation;
        this.keys = keys;
        this.subscribed = subscribed;
        this.limits = limits;
        this.scheduler = scheduler;
        this.threads = threads;
    }

    Outbox queue(Call call) {
        return queueAt(topology.primary(Objects.requireNonNull(call.key).bucket()), call);
    }

    /** Queues the call, or throws without having queued it. */
    Outbox queueAt(HostAndPort address, Call call) {
        return server(address).queue(call);
    }

    private Server server(HostAndPort address) {
        Server server = servers.get(address);
        return server != null ? server : open(address);
    }

    /** A server is listed before it starts, so that {@link #watch} finishes a start that fails. */
    private synchronized Server open(HostAndPort address) {
        Server server = servers.get(address);
        if (server == null) {
            Answers answers = new Answers(address, topology, this::queueAt);
            server = new Server(
                    address,
                    topology,
                    greeter,
                    known,
                    roster,
                    confirmation,
                    keys,
                    answers,
                    subscribed,
                    limits,
                    scheduler,
                    threads);
            if (closed) {
                server.close();
            }
            Map<HostAndPort, Server> more = new HashMap<>(servers);
            more.put(address, server);
            servers = more;
            if (!closed) {
                server.start();
            }
        }
        return server;
    }

    void watch() {
        List<HostAndPort> primaries = topology.primaries();
        long now = scheduler.now();
        servers.forEach((address, server) -> {
            if (!server.watch(now, primaries.contains(address))) {
                remove(address, server);
            }
        });
        primaries.forEach(this::server);
    }

    /** A server is listed until it is closed, so that {@link #watch} finishes a close that fails. */
    private synchronized void remove(HostAndPort address, Server server) {
        Map<HostAndPort, Server> fewer = new HashMap<>(servers);
        fewer.remove(address);
        server.close();
        servers = fewer;
    }

    /** Ends the connections that reached some other server at this address. */
    void leaveOthersThan(HostAndPort address, String identity) {
        Server server = servers.get(address);
        if (server != null) {
            server.leaveOthersThan(identity);
        }
    }

    /** Ends the connections to primaries that have been replaced, so that no renewal waits there for its timeout. */
    void leaveReplaced(String newIdentity) {
        List<HostAndPort> primaries = topology.primaries();
        servers.forEach((address, server) -> {
            if (!primaries.contains(address)) {
                server.leaveOthersThan(newIdentity);
            }
        });
    }

    boolean isReachable() {
        if (closed) {
            return false;
        }
        for (HostAndPort primary : topology.primaries()) {
            Server server = servers.get(primary);
            if (server == null || !server.isUp()) {
                return false;
            }
        }
        return true;
    }

    @Nullable
    Outage outageAt(HostAndPort address) {
        Server server = servers.get(address);
        return server == null ? null : server.outage();
    }

    /** Tells whether a primary that answers would refuse a new lock. */
    boolean isRefused() {
        return topology.primaries().stream()
                .map(servers::get)
                .anyMatch(server -> server != null && server.isRefusing());
    }

    /** Connects to the primaries, and tells whether each has answered or failed. */
    boolean hasStarted() {
        List<HostAndPort> primaries = topology.primaries();
        return primaries.stream().map(this::server).toList().stream().allMatch(Server::hasStarted)
                && primaries.equals(topology.primaries());
    }

    /** Tells whether a primary has a recovery window that may close before the instant. */
    boolean recoversUntilBefore(long instant) {
        return servers.values().stream().anyMatch(server -> server.recoversUntilBefore(instant, scheduler.now()));
    }

    /** Takes this node off the primaries' rosters, and returns whether each has answered or failed. */
    BooleanSupplier leave() {
        roster.leave();
        List<Call> calls = servers.values().stream()
                .flatMap(server -> server.lastRollCall(scheduler.now()).stream())
                .toList();
        return () -> calls.stream().allMatch(call -> call.state() != Call.State.WAITING);
    }

    /** Returns why a server cannot keep locks: it lacks a command that they need, or may evict them. */
    Optional<Failure> unfitness() {
        return servers.values().stream()
                .map(Server::unfitness)
                .filter(Objects::nonNull)
                .findFirst();
    }

    boolean isClosed() {
        return closed;
    }

    synchronized void close() {
        closed = true;
        servers.values().forEach(Server::close);
    }
}
