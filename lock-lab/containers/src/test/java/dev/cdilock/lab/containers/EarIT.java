package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Aside;
import dev.cdilock.lab.containers.harness.Build;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** An EAR with the library in {@code lib}, the beans in an EJB module, and two WARs. Payara Micro is for WARs. */
@Tag("wide")
@ExtendWith(OnServers.class)
@Aside
class EarIT {
    @Test
    void theModulesOfAnEarShareOneLockNode(Fleet fleet, Scene scene) throws Exception {
        Archive beans = new Archive("beans.jar")
                .packages("stage", "pool", "items")
                .config(Wars.SEAT_SETTINGS)
                .resource("redis.port", String.valueOf(fleet.redis().port()));
        Archive ear = new Archive("shop.ear")
                .file("lib/", Build.allJar())
                .nested("", beans)
                .nested("", new Archive("shop.war").packages("web", "jmx", "placement", "tenants"));
        String lock = "item:" + scene.id();

        try (Deployment shop = fleet.spare().deploy(ear)) {
            assertThat(shop.call("jmx/count")).isEqualTo("1");
            assertThat(shop.call("placement/ejb-class/" + scene.id())).isEqualTo("intercepted 1");
            assertThat(shop.call("unscoped/" + scene.id())).isEqualTo("intercepted 1");
            assertThat(shop.call("items/" + scene.id() + "/ejb")).isEqualTo("returned done");
            assertThat(shop.call("tenants/" + scene.id() + "/book?tenant=acme")).isEqualTo("returned done");
            try (HeldLease ignored = fleet.outsider().hold(lock)) {
                assertThat(shop.call("items/" + scene.id() + "/ejb"))
                        .startsWith("threw " + LockBusyException.class.getName());
                assertThat(shop.start("items/" + scene.id() + "/uncaught")
                                .join()
                                .status())
                        .isEqualTo(503);
            }
        }

        assertThat(fleet.spare().libraryThreads()).isEmpty();
    }
}
