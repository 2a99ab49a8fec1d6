package dev.cdilock.lab.contract;

import dev.cdilock.LockSettings;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Scene;
import dev.cdilock.lab.rig.SharedSites;
import dev.cdilock.lab.rig.Site;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Wiring;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The contract suite. Each subclass is a chapter of rules and runs once for each client, on servers that all tests
 * share, and in the wide profile also on the test kit's store in memory. After every test the {@link Scene} checks that nothing is left.
 */
@Tag("protocol")
@ParameterizedClass(name = "{0}")
@MethodSource("dev.cdilock.lab.rig.Wiring#chosen")
abstract class Contract {
    static final String DISH = "dish";

    @RegisterExtension
    final Scene scene = new Scene();

    @Parameter
    Wiring wiring;

    /** Drops a lock from the store, and tells no node. */
    void deleteKey(String name) {
        if (wiring.isInMemory()) {
            scene.memory().delete(name);
        } else {
            site().delete(scene.key(name));
        }
    }

    /** The keys of the locks that the store has, as Redis spells them. */
    List<String> lockKeys() {
        return wiring.isInMemory()
                ? scene.memory().names().stream().map(scene::key).toList()
                : site().lockKeys(scene.prefix());
    }

    /** Redis also shows a lock that came and went, by its token counter. */
    List<String> tracesOfLocks() {
        return wiring.isInMemory()
                ? lockKeys()
                : site().keys(scene.prefix()).stream()
                        .filter(key -> !key.matches(".*:(primary|nodes):"))
                        .toList();
    }

    void deleteAllKeys() {
        if (wiring.isInMemory()) {
            scene.memory().empty();
        } else {
            lockKeys().forEach(site()::delete);
        }
    }

    private Site site() {
        return SharedSites.of(wiring.client().topology());
    }

    TestNode node() {
        return node(UnaryOperator.identity());
    }

    TestNode node(Mode mode) {
        return node(mode::settings);
    }

    TestNode node(UnaryOperator<LockSettings> settings) {
        return wiring.isInMemory()
                ? scene.nodeInMemory(settings)
                : scene.node(site(), wiring.client(), wiring.config().build(), settings);
    }
}
