package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockLostException;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.Node;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Real EJB timers. The scenes are named after the jobs, since a timer carries no id. */
@ExtendWith(OnServers.class)
@Tag("wide")
class TimersIT {
    private static final List<Deployment> deployments = new ArrayList<>();

    private final Fleet fleet;

    TimersIT(Fleet fleet) {
        this.fleet = fleet;
    }

    @BeforeAll
    static void deployOnThreeNodes(Fleet fleet) throws IOException {
        Archive war = Wars.withPool("jobs", fleet.redis(), "jobs").config(Wars.LONG_GRACE);
        for (Node node : fleet.all()) {
            deployments.add(node.startDeploying(war));
        }
        for (Deployment deployment : deployments) {
            deployment.awaitDeployed();
        }
    }

    @AfterAll
    static void undeploy() throws IOException {
        for (Deployment deployment : deployments) {
            deployment.startUndeploying();
        }
        for (Deployment deployment : deployments) {
            deployment.close();
        }
    }

    @Test
    void aJobOnThreeNodesRunsOnceAndTheOtherFiringsReturnNormally() throws Exception {
        Scene nightly = fleet.scene("nightly");

        awaitTwoMoreFiringsOnEachNode(nightly);
        assertThat(nightly.notes("ran")).hasSize(1);

        // Ending the minHold stands for the next night, which finds all three timers running.
        fleet.outsider().takeAway("nightly");
        awaitTwoMoreFiringsOnEachNode(nightly);
        assertThat(nightly.notes("ran")).hasSize(2);
        assertThat(nightly.notes("node-")).allMatch(firing -> firing.endsWith(" returned null"));
    }

    @Test
    void withoutTheAnnotationTheJobRunsOnEveryNode() {
        Scene unguarded = fleet.scene("unguarded");

        await("a run on each node")
                .untilAsserted(
                        () -> assertThat(Set.copyOf(unguarded.notes("ran"))).hasSize(3));
    }

    @Test
    void aJobThatOverrunsMaxHoldIsInterruptedAndFails() throws Exception {
        Scene runaway = fleet.scene("runaway");

        assertThat(deployments.get(0).call("runaway")).isEqualTo("scheduled");

        assertThat(runaway.await("node-")).contains("threw " + LockLostException.class.getName());
        assertThat(runaway.notes("interrupted")).isNotEmpty();
    }

    private static void awaitTwoMoreFiringsOnEachNode(Scene job) throws IOException {
        int before = job.notes("node-").size();
        await("two more firings on each node").untilAsserted(() -> {
            Map<String, Long> firings = job.notes("node-").stream()
                    .skip(before)
                    .collect(
                            Collectors.groupingBy(note -> note.substring(0, note.indexOf(' ')), Collectors.counting()));
            assertThat(firings.values()).hasSize(3).allMatch(count -> count >= 2);
        });
    }
}
