package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cdilock.lab.containers.apps.kiosk.Kiosk;
import dev.cdilock.lab.containers.apps.till.Till;
import dev.cdilock.lab.containers.apps.till.TillEjb;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Aside;
import dev.cdilock.lab.containers.harness.Build;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Wars;
import dev.cdilock.lab.support.Program;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Applications that have {@code lock-api} and no {@code lock-impl} to match. */
@ExtendWith(OnServers.class)
@Aside
@Tag("wide")
class MissingImplementationIT {
    private static final Path CHECKOUT = Build.path("lab.checkout");
    private static final Path API =
            CHECKOUT.resolve("lock-api/target/lock-api-" + Build.property("lab.version") + ".jar");
    private static final String TILLS =
            "@Locked cannot work in " + Till.class.getName() + ", " + TillEjb.class.getName();
    private static final String MISSING = ": lock-impl is missing";

    private final Fleet fleet;

    MissingImplementationIT(Fleet fleet) {
        this.fleet = fleet;
    }

    @Test
    void aWarWithTheApiAloneIsRefusedAndToldWhichJarToAdd() throws Exception {
        assertThat(refusal(withApi("api-alone", "till", "sign"))).contains(TILLS + MISSING, "dev.cdilock:lock-impl");
    }

    @Test
    void aWarWithTheApiAloneAndNoLockedBeanDeploys() throws Exception {
        try (Deployment shop = fleet.spare().deploy(withApi("no-locks", "sign"))) {
            assertThat(shop.call("sign")).isEqualTo("open");
        }
    }

    @Test
    void aResourceWithNoScopeIsRefusedAtDeploymentOrElseAtItsCall() throws Exception {
        assertThatTheKioskIsRefused(withApi("kiosk", "kiosk", "sign"));
    }

    @Test
    void aResourceWithNoScopeDoesNotRunUnlockedInAWarWithNoBeanEither() throws Exception {
        assertThatTheKioskIsRefused(withApi("no-bean", "kiosk"));
    }

    @Test
    void theReleasedImplementationUnderThisApiIsRefusedAndNamed() throws Exception {
        Program.outputOf(CHECKOUT, CHECKOUT.resolve("build-release").toString());
        Archive war = withApi("older", "till")
                .file("WEB-INF/lib/", CHECKOUT.resolve("target/release/lock-impl-all.jar"))
                .config("cdilock.redis.url=" + fleet.redis().uri());

        assertThat(refusal(war)).containsSubsequence(TILLS, "lock-impl-all.jar", "is not of lock-api's version");
    }

    @Test
    void theApiBesideTheAllJarDoesNoHarm() throws Exception {
        Archive war = Wars.withUrl("both", fleet.redis(), "till")
                .config(Wars.LONG_GRACE)
                .file("WEB-INF/lib/", API);

        try (Deployment shop = fleet.spare().deploy(war)) {
            assertThat(shop.call("till")).isEqualTo("sold");
        }
    }

    @Test
    void anEarWithTheApiAloneIsRefused() throws Exception {
        assumeTrue(isWildFly(), "Payara Micro is for WARs");
        Archive ear = new Archive("api-in-lib.ear")
                .file("lib/", API)
                .nested("", new Archive("beans.jar").packages("till"))
                .nested("", new Archive("api-in-lib.war").packages("web", "sign"));

        assertThat(refusal(ear)).contains(TILLS + MISSING);
    }

    @Test
    void anEarWhoseImplementationIsInAnotherWarIsRefused() throws Exception {
        assumeTrue(isWildFly(), "Payara Micro is for WARs");
        Archive ear = new Archive("split.ear")
                .file("lib/", API)
                .nested("", Wars.withUrl("served", fleet.redis(), "kiosk", "sign"))
                .nested("", new Archive("split.war").packages("web", "till"));

        assertThat(refusal(ear)).contains(TILLS + MISSING);
    }

    private void assertThatTheKioskIsRefused(Archive war) throws Exception {
        try (Deployment shop = fleet.spare().startDeploying(war)) {
            assertThat(shop.succeeds()).as("deployed").isEqualTo(!isWildFly());
            if (!isWildFly()) {
                assertThat(shop.start("kiosk").join().status()).isEqualTo(500);
            }
            assertThat(shop.log()).contains(Kiosk.class.getName() + MISSING);
        }
    }

    private static boolean isWildFly() {
        return Build.property("lab.server").equals("wildfly");
    }

    private static Archive withApi(String name, String... packages) throws IOException {
        return new Archive(name + ".war")
                .file("WEB-INF/lib/", API)
                .packages("web")
                .packages(packages)
                .config("otel.traces.exporter=none", "otel.metrics.exporter=none", "otel.logs.exporter=none");
    }

    private String refusal(Archive archive) throws Exception {
        try (Deployment deployment = fleet.spare().startDeploying(archive)) {
            assertThat(deployment.succeeds()).as("deployed").isFalse();
            return deployment.log();
        }
    }
}
