package dev.cdilock.lab.release.nodes;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.release.nodes.Node.Held;
import dev.cdilock.lab.release.nodes.Node.Mode;
import dev.cdilock.lab.release.nodes.Node.Request;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Gives a test class its {@link TwoNodes}, and each test a name of its own. Every test runs twice: with the release here
 * and the current code there, and the other way.
 */
@ParameterizedClass(name = "{0} here, {1} there")
@CsvSource({TwoNodes.RELEASED + "," + TwoNodes.CURRENT, TwoNodes.CURRENT + "," + TwoNodes.RELEASED})
@Tag("wide")
abstract class OnTwoNodes {
    static final Duration LIMIT = Duration.ofSeconds(20);

    private static TwoNodes nodes;

    final String name = "dish:{é} " + UUID.randomUUID();

    @Parameter(0)
    String hereName;

    @Parameter(1)
    String thereName;

    Node here;
    Node there;

    /** Not before all, where a missing release would show as no tests and not as skipped ones. */
    @BeforeEach
    void startTheNodesOnce() throws Exception {
        if (nodes == null) {
            nodes = new TwoNodes();
        }
        here = nodes.named(hereName);
        there = nodes.named(thereName);
    }

    @AfterEach
    void theReleasedAclWasEnough() {
        if (nodes != null) {
            assertThat(nodes.deniedCommands()).isEmpty();
        }
    }

    @AfterAll
    static void stopTheNodes() throws Exception {
        TwoNodes started = nodes;
        nodes = null;
        if (started != null) {
            started.close();
        }
    }

    static TwoNodes nodes() {
        return nodes;
    }

    Request request(Mode mode) {
        return Request.of(name, mode);
    }

    /** Each asks once the one before it is inside. */
    static List<Held> enter(int callers, Node node, Request request) {
        return Stream.generate(() -> entered(node.ask(request))).limit(callers).toList();
    }

    /** Asks, and returns once Redis has one more waiter. */
    CompletableFuture<Held> queue(Node node, Request request) {
        int before = here.waiters(name);
        CompletableFuture<Held> waiter = node.ask(request);
        await().until(() -> waiter.isDone() || here.waiters(name) > before);
        assertThat(waiter).isNotDone();
        return waiter;
    }

    static Held entered(CompletableFuture<Held> waiter) {
        return waiter.orTimeout(LIMIT.toSeconds(), SECONDS).join();
    }

    static ConditionFactory await() {
        return Awaitility.await().atMost(LIMIT).pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(5));
    }
}
