package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.check.DataLoss.Kind;
import dev.cdilock.lab.history.journal.Names;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A primary, a replica and three Sentinels. */
final class SentinelServers implements Servers {
    private final RedisSentinels group = RedisSentinels.start(1);
    private final Losses losses;

    SentinelServers(Losses losses) {
        this.losses = losses;
        for (RedisServer sentinel : group.sentinels()) {
            sentinel.command("SENTINEL", "SET", masterName(), "down-after-milliseconds", NEVER_BY_THEMSELVES_MILLIS);
        }
    }

    @Override
    public List<RedisServer> all() {
        return Stream.of(List.of(group.primary()), group.replicas(), group.sentinels())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public List<Integer> entryPorts() {
        return group.sentinels().stream().map(RedisServer::port).toList();
    }

    @Override
    public String masterName() {
        return group.masterName();
    }

    @Override
    public List<Fault> faults(List<Client> clients) {
        List<Fault> faults = new ArrayList<>(Servers.commonFaults(random -> group.primary()));
        faults.add(Fault.dataLoss("failover", 1, random -> {
            failover();
            return true;
        }));
        faults.add(Fault.dataLoss("failover to a stale replica", 1, random -> {
            Servers.withStaleReplica(group.replicas().get(0), random, this::failover);
            return true;
        }));
        faults.add(Fault.dataLoss("Redis flushed", 1, random -> losses.flush(group.primary(), Names.ALL)));
        TwoPrimaries byHand = new TwoPrimaries(group, clients, losses);
        faults.add(Fault.dataLoss("failover by hand", 1, random -> byHand.failOver(Kind.REPLACED, () -> {}, random)));
        faults.add(Fault.dataLoss("failover by hand, with lost announcements", 1, byHand::unannounced));
        return faults;
    }

    @Override
    public List<Fault> partitions(List<Client> clients) {
        return List.of(new Fault(TwoPrimaries.NAME, 2, new TwoPrimaries(group, clients, losses)::partitioned));
    }

    @Override
    public void close() {
        group.close();
    }

    private void failover() {
        losses.kill(Kind.FAILOVER, group.primary(), Names.ALL);
        group.failover();
    }
}
