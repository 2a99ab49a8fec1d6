package dev.cdilock.internal.redis.transport;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.connect.Clients;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.recovery.Recovery;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.time.SystemScheduler;
import dev.cdilock.internal.time.Threads;
import java.net.URI;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;

/** A started lane that nothing pings or watches. */
final class LoneLane implements AutoCloseable {
    private final Threads threads = new Threads();
    final SystemScheduler scheduler = new SystemScheduler(threads);
    final Lane lane;

    LoneLane(int port) {
        HostAndPort address = Topology.UNNAMED;
        Topology topology = Clients.topologyOf(() -> URI.create("redis://127.0.0.1:" + port), LockSettings.defaults());
        LockSettings settings = LockSettings.defaults();
        Recovery recovery = Recovery.of("lone", topology, settings, scheduler, () -> true, (primary, identity) -> {});
        TransportContext context = new TransportContext(
                topology, new Keys("cdilock"), recovery, Limits.of(settings), scheduler, threads, () -> false);
        ServerStatus status = new ServerStatus(address, context, () -> {});
        Answers answers = new Answers(address, topology, (target, call) -> {
            throw new AssertionError("no call is sent again");
        });
        lane = new Lane("commands", new Reconnector(address, status, context), status, answers, context);
        lane.start();
    }

    static Call ping(Heard answer) {
        return new Call(
                new CommandArguments(Command.PING), 10_000, reply -> answer.hear(Replies.text(reply)), answer::accept);
    }

    @Override
    public void close() {
        lane.close();
        scheduler.close();
        threads.join(BareStore.LONG);
    }
}
