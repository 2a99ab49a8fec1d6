package dev.cdilock.lab.crowds;

import dev.cdilock.LockRequest;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.SharedSites;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Topology;
import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.RedisServer;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the tests of crowds have in common. */
abstract class Crowds {
    static final String DISH = "dish";

    @RegisterExtension
    final Scene scene = new Scene();

    /** A server that other tests use too, for a test that leaves it healthy. */
    static RedisServer sharedServer() {
        return SharedSites.of(Topology.STANDALONE).primaries().get().get(0);
    }

    /** Asks for a read lock, or for one of that many permits. */
    static LockRequest share(TestNode node, Mode mode, int permits) {
        return mode == Mode.SHARED
                ? node.named(DISH).shared()
                : node.named(DISH).permits(permits);
    }

    /** The lines of the lock's value after its format number, all of which a script has to read and write back. */
    long lines(RedisServer server) {
        String value = (String) server.command("GET", scene.key(DISH));
        return value == null ? 0 : value.lines().count() - 1;
    }

    /** The script calls on locks since {@link FaultProxy#record}. A command that carries several counts for each. */
    static long calls(FaultProxy link) {
        return link.commands().stream()
                .filter(command -> command.get(0).startsWith("EVAL"))
                .flatMap(command -> command.stream().skip(3).limit(Long.parseLong(command.get(2))))
                .filter(key -> key.contains(":lock:"))
                .count();
    }
}
