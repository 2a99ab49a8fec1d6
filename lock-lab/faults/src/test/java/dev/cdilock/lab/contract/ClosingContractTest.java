package dev.cdilock.lab.contract;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.assertWithin;
import static dev.cdilock.lab.rig.Waits.since;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Caller;
import dev.cdilock.lab.rig.Client;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Shutting a node down. */
final class ClosingContractTest extends Contract {
    @Test
    void waitersInEveryModeFailAndLaterCallsAreRefused() {
        scene.allowTombstones();
        TestNode closing = node();
        String[] names = Stream.of(Mode.values()).map(Mode::name).toArray(String[]::new);
        Caller holder = holding(node().named(names));
        List<Caller> waiters = Stream.of(Mode.values())
                .map(mode -> asking(mode, mode.request(closing, mode.name()).maxWait(ofMinutes(10))))
                .toList();
        closing.awaitWaiting(names.length);

        closing.close();

        assertThat(waiters).map(Caller::awaitRefusal).hasOnlyElementsOfType(LockUnavailableException.class);
        assertThatThrownBy(closing.named(DISH)::acquire).isInstanceOf(LockUnavailableException.class);
        holder.release();
    }

    @Test
    void aHolderThatFinishesWithinTheGraceReleasesNormally() {
        TestNode closing = node();
        Caller holder = holding(closing.named(DISH));
        Caller waiter = asking(closing.named(DISH));
        closing.awaitWaiting(1);

        List<Future<Integer>> shutdown = Tasks.start(1, number -> closing.close());

        assertThat(waiter.awaitRefusal()).isInstanceOf(LockUnavailableException.class);
        assertThat(holder.awaitEntry().isValid()).isTrue();
        holder.release();
        shutdown.forEach(Waits::result);
        assertThat(node().isFree(DISH)).isTrue();
    }

    @Test
    void holdersThatRunOnAreToldAndTheirLocksAreNotReleasedUnderThem() {
        TestNode closing = node(settings -> settings.withGrace(ofSeconds(2)));
        TestNode there = node();
        List<Caller> holders = Stream.of(Mode.values())
                .map(mode -> holding(mode, mode.request(closing, mode.name())))
                .toList();

        closing.close();

        assertThat(Mode.values()).noneMatch(mode -> there.isFree(mode.name()));
        List<Duration> releases = new CopyOnWriteArrayList<>();
        Tasks.together(holders.size(), number -> {
            Caller holder = holders.get(number);
            holder.awaitLoss();
            assertThat(holder.awaitEntry().isValid()).isFalse();
            long start = System.nanoTime();
            assertThatThrownBy(holder::release).isInstanceOf(LockLostException.class);
            releases.add(since(start));
        });
        assertWithin(ofMillis(500), releases);
        // They would expire with the lease, which is longer than this test.
        deleteAllKeys();
    }

    @Test
    void theNodesThreadsEndAndTheApplicationsClientStaysOpen() {
        TestNode closing = node().warmedUp();
        assertThat(scene.libraryThreads()).isNotEmpty();

        closing.close();

        assertThat(scene.libraryThreads()).isEmpty();
        if (!wiring.isInMemory() && wiring.client() != Client.URL) {
            assertThat(Client.echo(closing.client(), "still open")).isEqualTo("still open");
        }
    }
}
