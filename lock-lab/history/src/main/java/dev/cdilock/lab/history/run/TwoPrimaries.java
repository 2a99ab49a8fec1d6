package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.check.DataLoss.Kind;
import dev.cdilock.lab.history.check.Moment;
import dev.cdilock.lab.history.journal.Names;
import dev.cdilock.testkit.RedisSentinels;
import dev.cdilock.testkit.RedisServer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/**
 * Has Sentinel promote the replica while its primary lives. Both grant until the old one is made to follow the new.
 */
final class TwoPrimaries {
    static final String NAME = "two live primaries";

    private final RedisSentinels group;
    private final List<Client> clients;
    private final Losses losses;

    TwoPrimaries(RedisSentinels group, List<Client> clients, Losses losses) {
        this.group = group;
        this.clients = clients;
        this.losses = losses;
    }

    /** Half of the clients reach only the old primary. */
    boolean partitioned(SplittableRandom random) throws InterruptedException {
        RedisServer old = group.primary();
        half().forEach(client -> client.links().confineTo(old));
        return failOver(
                Kind.TWO_PRIMARIES,
                () -> half().forEach(client -> client.links().endConfinement()),
                random);
    }

    /** Half of the clients reach every Sentinel, and hear no announcement from any. */
    boolean unannounced(SplittableRandom random) throws InterruptedException {
        half().forEach(client -> client.links().deafenTo(group.sentinels()));
        return failOver(
                Kind.REPLACED, () -> half().forEach(client -> client.links().endDeafness()), random);
    }

    private List<Client> half() {
        return clients.subList(0, clients.size() / 2);
    }

    boolean failOver(Kind kind, Runnable heal, SplittableRandom random) throws InterruptedException {
        RedisServer old = group.primary();
        RedisServer heir = group.replicas().get(0);
        Servers.cutOffFromItsPrimary(heir);
        Moment began = Losses.now();
        // On a busy machine a Sentinel may give up a failover that it has started.
        await("a Sentinel names the replica", () -> {
            boolean isNamed = names(group.sentinels().get(0), heir);
            if (!isNamed) {
                askForFailover();
            }
            return isNamed;
        });
        await("the replica is promoted", () -> group.primary().equals(heir));
        Servers.allowToFollow(heir);
        // Longer than the new primary's recovery window. Sentinel itself leaves the old one alone for 8 s.
        Thread.sleep(random.nextInt(3_000, 4_500));

        // As Sentinel does when it finds the old primary again.
        old.command("REPLICAOF", "127.0.0.1", String.valueOf(heir.port()));
        losses.endsNow(kind, Names.ALL, began);
        old.command("CONFIG", "REWRITE");
        old.command("CLIENT", "KILL", "TYPE", "normal");
        heal.run();
        await(
                "the old primary follows the new",
                () -> String.valueOf(old.command("INFO", "replication")).contains("master_link_status:up"));
        await("the Sentinels agree", () -> group.sentinels().stream().allMatch(sentinel -> names(sentinel, heir)));
        return true;
    }

    @SuppressWarnings("EmptyCatch") // Sentinel refuses while one is under way, or it knows of no fit replica
    private void askForFailover() {
        try {
            group.sentinels().get(0).command("SENTINEL", "FAILOVER", group.masterName());
        } catch (IllegalStateException refusal) {
        }
    }

    private boolean names(RedisServer sentinel, RedisServer primary) {
        return sentinel.command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", group.masterName()) instanceof List<?> address
                && address.contains(String.valueOf(primary.port()));
    }

    private static void await(String what, BooleanSupplier condition) throws InterruptedException {
        if (!Poll.until(Calm.PATIENCE, condition)) {
            throw new IllegalStateException("Waited in vain until " + what);
        }
    }
}
