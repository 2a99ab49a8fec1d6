package dev.cdilock.lab.history.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.lab.history.check.DataLoss.Kind;
import dev.cdilock.lab.history.check.Moment;
import dev.cdilock.lab.history.journal.Names;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisServer;
import dev.cdilock.testkit.SlotMigration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32;

/** Three primaries with a replica each. */
final class ClusterServers implements Servers {
    private final RedisCluster cluster = RedisCluster.start(3, 1, "--cluster-node-timeout", NEVER_BY_THEMSELVES_MILLIS);
    private final Losses losses;

    ClusterServers(Losses losses) {
        this.losses = losses;
    }

    @Override
    public List<RedisServer> all() {
        return cluster.nodes();
    }

    @Override
    public List<Integer> entryPorts() {
        return cluster.nodes().stream().map(RedisServer::port).toList();
    }

    @Override
    public List<Fault> faults(List<Client> clients) {
        List<Fault> faults = new ArrayList<>(Servers.commonFaults(this::somePrimary));
        faults.add(Fault.dataLoss("failover", 1, random -> {
            failover(somePrimary(random));
            return true;
        }));
        faults.add(Fault.dataLoss("failover to a stale replica", 1, random -> {
            RedisServer primary = somePrimary(random);
            Servers.withStaleReplica(cluster.replicasOf(primary).get(0), random, () -> failover(primary));
            return true;
        }));
        // Redis promises that these two lose nothing, so they excuse nothing.
        faults.add(new Fault("planned switch-over", 1, random -> {
            cluster.switchOver(somePrimary(random));
            return true;
        }));
        faults.add(new Fault("slot migrated", 4, this::migrate));
        faults.add(Fault.dataLoss("failover by hand", 1, this::takeOver));
        faults.add(Fault.dataLoss("Redis flushed", 1, random -> {
            RedisServer primary = somePrimary(random);
            return losses.flush(primary, servedBy(primary));
        }));
        return faults;
    }

    @Override
    public void close() {
        cluster.close();
    }

    private void failover(RedisServer primary) {
        losses.kill(Kind.FAILOVER, primary, servedBy(primary));
        cluster.failover(primary);
    }

    /** The replica takes over without a word to its primary, which serves on until it hears of that. */
    private boolean takeOver(SplittableRandom random) throws InterruptedException {
        RedisServer old = somePrimary(random);
        RedisServer heir = cluster.replicasOf(old).get(0);
        List<String> names = servedBy(old);
        Moment began = Losses.now();
        heir.command("CLUSTER", "FAILOVER", "TAKEOVER");
        awaitInReplication(old, "role:slave");
        losses.endsNow(Kind.REPLACED, names, began);
        awaitInReplication(old, "master_link_status:up");
        return Poll.until(Calm.PATIENCE, () -> cluster.replicasOf(heir).contains(old));
    }

    private static void awaitInReplication(RedisServer server, String line) throws InterruptedException {
        if (!Poll.until(
                Calm.PATIENCE,
                () -> String.valueOf(server.command("INFO", "replication")).contains(line))) {
            throw new IllegalStateException(server + " never showed " + line);
        }
    }

    private List<String> servedBy(RedisServer primary) {
        return Names.ALL.stream()
                .filter(name -> cluster.primaryOf(slotOf(name)).equals(primary))
                .toList();
    }

    /** Pauses after each step, so that clients meet a slot whose keys are on both sides. */
    private boolean migrate(SplittableRandom random) throws InterruptedException {
        int slot = someSlot(random);
        RedisServer source = cluster.primaryOf(slot);
        List<RedisServer> targets = cluster.nodes().stream()
                .filter(node ->
                        !node.equals(source) && !cluster.replicasOf(node).isEmpty())
                .toList();
        SlotMigration migration = cluster.beginMigration(slot, targets.get(random.nextInt(targets.size())));
        Thread.sleep(random.nextInt(200));
        List<String> keys = migration.remainingKeys();
        for (String key : keys) {
            migration.move(key);
            Thread.sleep(random.nextInt(400));
        }
        migration.finish();
        return !keys.isEmpty();
    }

    private RedisServer somePrimary(SplittableRandom random) {
        return cluster.primaryOf(someSlot(random));
    }

    private int someSlot(SplittableRandom random) {
        return slotOf(Names.ALL.get(random.nextInt(Names.ALL.size())));
    }

    /** Follows the documented key layout. */
    private int slotOf(String name) {
        CRC32 crc = new CRC32();
        crc.update(name.getBytes(UTF_8));
        return cluster.slotOf("{" + crc.getValue() % 1_024 + "}");
    }
}
