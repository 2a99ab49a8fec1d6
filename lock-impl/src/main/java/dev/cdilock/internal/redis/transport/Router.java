package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outage;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.time.Scheduler;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.HostAndPort;

/** Sends each call to the present primary of its key, and keeps connections to the primaries and to no one else. */
public final class Router {
    private final Topology topology;
    private final TransportContext context;
    private final Scheduler scheduler;
    private final Map<HostAndPort, Server> servers = new ConcurrentHashMap<>();
    private volatile boolean closed;

    public Router(TransportContext context) {
        this.context = context;
        topology = context.topology();
        scheduler = context.scheduler();
    }

    public Outbox queue(Call call) {
        return queueAt(topology.primary(Objects.requireNonNull(call.key).bucket()), call);
    }

    public Outbox queueAt(HostAndPort address, Call call) {
        return server(address).queue(call);
    }

    private Server server(HostAndPort address) {
        Server server = servers.get(address);
        return server != null ? server : open(address);
    }

    private synchronized Server open(HostAndPort address) {
        Server server = servers.get(address);
        if (server == null) {
            server = new Server(address, new Answers(address, topology, this::queueAt), context);
            if (closed) {
                server.close();
            }
            servers.put(address, server);
            server.start();
        }
        return server;
    }

    public void watch() {
        List<HostAndPort> primaries = topology.primaries();
        long now = scheduler.now();
        servers.forEach((address, server) -> {
            if (!server.watch(now, primaries.contains(address))) {
                server.close();
                servers.remove(address);
            }
        });
        primaries.forEach(this::server);
    }

    /** Ends the connections that reached some other server at this address. */
    public void leaveOthersThan(HostAndPort address, String identity) {
        Server server = servers.get(address);
        if (server != null) {
            server.leaveOthersThan(identity);
        }
    }

    /** Ends the connections to primaries that have been replaced, so that no renewal waits there for its timeout. */
    public void leaveReplaced(String newIdentity) {
        List<HostAndPort> primaries = topology.primaries();
        servers.forEach((address, server) -> {
            if (!primaries.contains(address)) {
                server.leaveOthersThan(newIdentity);
            }
        });
    }

    /** Tells whether one script may have the keys of any locks. */
    public boolean mayCombine() {
        Server server = topology.isCluster() ? null : servers.get(topology.primary(0));
        return server != null && server.mayCombine();
    }

    public boolean isReachable() {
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
    public Outage outageAt(HostAndPort address) {
        Server server = servers.get(address);
        return server == null ? null : server.outage();
    }

    /** Tells whether a primary that answers would refuse a new lock. */
    public boolean isRefused() {
        return topology.primaries().stream()
                .map(servers::get)
                .anyMatch(server -> server != null && server.isRefusing());
    }

    /** Connects to the primaries, and tells whether each has answered or failed. */
    public boolean hasStarted() {
        List<HostAndPort> primaries = topology.primaries();
        return primaries.stream().map(this::server).toList().stream().allMatch(Server::hasStarted)
                && primaries.equals(topology.primaries());
    }

    /** Tells whether a primary has a recovery window that may close before the instant. */
    public boolean recoversUntilBefore(long instant) {
        return servers.values().stream().anyMatch(server -> server.recoversUntilBefore(instant, scheduler.now()));
    }

    /** Takes this node off the primaries' rosters, and returns whether each has answered or failed. */
    public BooleanSupplier leave() {
        context.recovery().roster().leave();
        List<Call> calls = servers.values().stream()
                .flatMap(server -> server.lastRollCall(scheduler.now()).stream())
                .toList();
        return () -> calls.stream().allMatch(Call::isAnswered);
    }

    /** Returns why a server cannot keep locks: it lacks a command that they need, or may evict them. */
    public Optional<Failure> unfitness() {
        return servers.values().stream()
                .map(Server::unfitness)
                .filter(Objects::nonNull)
                .findFirst();
    }

    public boolean isClosed() {
        return closed;
    }

    public synchronized void close() {
        closed = true;
        servers.values().forEach(Server::close);
    }
}
