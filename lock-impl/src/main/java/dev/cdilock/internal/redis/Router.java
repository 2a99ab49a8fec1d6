package dev.cdilock.internal.redis;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.internal.time.Scheduler;
import dev.cdilock.internal.time.Threads;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import redis.clients.jedis.HostAndPort;

/** Sends each call to the present primary of its key, and keeps connections to the primaries and to no one else. */
final class Router {
    /** The period of {@link #watch}. */
    static final long TICK = MILLISECONDS.toNanos(200);

    final Topology topology;
    final Limits limits;
    final Scheduler scheduler;
    final Threads threads;
    final Answers answers;
    private final ConcurrentHashMap<HostAndPort, Server> servers = new ConcurrentHashMap<>();
    private volatile boolean closed;

    /** Whether the node is listening on its channel. */
    volatile boolean subscribed;

    Router(Topology topology, Limits limits, Scheduler scheduler, Threads threads) {
        this.topology = topology;
        this.limits = limits;
        this.scheduler = scheduler;
        this.threads = threads;
        answers = new Answers(this);
    }

    /** The pause before connecting again: none after one failure, then doubling to half a second. */
    static long reconnectDelay(int failures) {
        return failures <= 1 ? 0 : MILLISECONDS.toNanos(Math.min(500, 8L << Math.min(failures, 10)));
    }

    Lane queue(Call call) {
        int bucket = Objects.requireNonNull(call.key).bucket();
        return server(topology.primary(bucket)).laneFor(call).add(call);
    }

    Server server(HostAndPort address) {
        Server server = servers.get(address);
        return server != null ? server : open(address);
    }

    private synchronized Server open(HostAndPort address) {
        Server server = servers.get(address);
        if (server == null) {
            server = new Server(address, this);
            servers.put(address, server);
            if (closed) {
                server.close();
            } else {
                server.start();
            }
        }
        return server;
    }

    void watch() {
        List<HostAndPort> primaries = topology.primaries();
        primaries.forEach(this::server);
        long now = scheduler.now();
        for (Server server : servers.values()) {
            if (!server.watch(now, primaries.contains(server.address))) {
                servers.remove(server.address);
                server.close();
            }
        }
    }

    boolean isReachable() {
        return !closed
                && topology.primaries().stream().map(servers::get).allMatch(server -> server != null && server.isUp());
    }

    boolean isClosed() {
        return closed;
    }

    synchronized void close() {
        closed = true;
        servers.values().forEach(Server::close);
    }
}
