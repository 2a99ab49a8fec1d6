package dev.cdilock.internal.redis;

import dev.cdilock.LockSettings;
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
        ServerStatus status = new ServerStatus(
                address,
                topology,
                new Confirmation(topology),
                Limits.of(LockSettings.defaults()),
                scheduler,
                () -> false,
                () -> {});
        Answers answers = new Answers(address, topology, (target, call) -> {
            throw new AssertionError("no call is sent again");
        });
        KnownPrimaries known = new KnownPrimaries(topology, scheduler, (primary, identity) -> {});
        Keys keys = new Keys("cdilock");
        Roster roster = new Roster("lone", keys, LockSettings.defaults(), () -> true);
        Greeter greeter = new Greeter(topology, known, roster, keys, scheduler, LockSettings.defaults());
        Reconnector reconnector = new Reconnector(address, topology, greeter, status, scheduler, threads);
        lane = new Lane(
                "commands", reconnector, status, answers, Limits.of(LockSettings.defaults()), scheduler, threads);
        lane.start();
    }

    static Call ping(Heard answer) {
        return new Call(
                new CommandArguments(Command.PING), 10_000, reply -> answer.hear(Replies.text(reply)), answer::failed);
    }

    @Override
    public void close() {
        lane.close();
        scheduler.close();
        threads.join(BareStore.LONG);
    }
}
