package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.apps.placement.Placements;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(OnServers.class)
class PlacementIT {
    private final Fleet fleet;
    private final Scene scene;

    PlacementIT(Fleet fleet, Scene scene) {
        this.fleet = fleet;
        this.scene = scene;
    }

    @ParameterizedTest
    @CsvSource({
        "placement/class,             <package>.Placements$OnClass",
        "placement/method-over-class, replaced:<id>",
        "placement/method,            <package>.Placements$OnMethod#run",
        "placement/inherited-class,   <package>.Placements$LockedParent",
        "placement/inherited-method,  inherited:<id>",
        "placement/bridge,            bridged:<id>",
        "placement/stereotype,        <package>.Placements$Stereotyped",
        "placement/ejb-class,         <package>.ClassLockedEjb",
        "placement/interface-method,  interface:<id>",
        "placement/default-method,    default:<id>",
        "placement/interface,         <package>.Heirs$LockedApi",
        "placement/inherited-bridge,  keyed:<id>",
        "placement/override,          overridden:<id>",
        "placement/call-on-this,      self:<id>",
        "placement/self-injected,     self:<id>",
        "placement/ejb-interface,     ejb-interface:<id>",
        "placement/ejb-bridge,        ejb-bridge:<id>",
        "unscoped,                    unscoped:<id>"
    })
    void aMethodIsLockedOnceUnderItsName(String path, String name) throws Exception {
        String lock =
                name.replace("<package>", Placements.class.getPackageName()).replace("<id>", scene.id());
        scene.pauseAt("body");
        CompletableFuture<Reply> call = fleet.first().start(path + "/" + scene.id());
        scene.await("body", call);

        assertThat(fleet.outsider().isKeptOutOf(lock)).isTrue();
        assertThat((List<?>) fleet.redis().command("KEYS", "cdilock:*:lock:*Placements*"))
                .allMatch(key -> key.toString().endsWith(lock));
        scene.resume("body");

        assertThat(call.join().body()).isEqualTo("intercepted 1");
        fleet.outsider().awaitReleased(lock);
    }
}
