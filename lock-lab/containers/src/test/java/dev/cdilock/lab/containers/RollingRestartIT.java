package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.harness.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Database;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.Node;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Product;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Two nodes on default settings and one PostgreSQL, which are replaced in turn while callers keep both busy. */
@ExtendWith(OnServers.class)
@Tag("long")
class RollingRestartIT {
    private static final int RESTARTS = 10;
    private static final int CALLERS = 6;
    private static final List<String> ROWS =
            IntStream.range(0, 12).mapToObj(row -> "shelf-" + row).toList();

    private final Fleet fleet;
    private final Scene journal;

    /** A node gets calls until it has ended, as from a load balancer that is slow to notice. */
    private final List<Deployment> serving = new CopyOnWriteArrayList<>();

    private final Set<String> answered = ConcurrentHashMap.newKeySet();
    private volatile boolean isOver;

    RollingRestartIT(Fleet fleet) {
        this.fleet = fleet;
        journal = fleet.scene("rolling");
    }

    @Test
    void tenRollingRestartsLoseNoLeaseFailNoBodyOverlapNoLeaderAndBlockNoName() throws Exception {
        Database database = fleet.database(Product.POSTGRESQL).sibling();
        database.createCounter("sales");
        for (String row : ROWS) {
            database.createCounter(row);
        }
        Archive war = Wars.withJpa("rolling", fleet.redis(), database);
        List<Long> stopMillis = new ArrayList<>();
        int runningAtSignals = 0;
        try {
            serving.add(fleet.launch().deploy(war));
            serving.add(fleet.launch().deploy(war));
            List<CompletableFuture<Void>> callers = IntStream.range(0, CALLERS)
                    .mapToObj(caller -> CompletableFuture.runAsync(this::keepCalling, task -> new Thread(task).start()))
                    .toList();
            for (int restart = 0; restart < RESTARTS; restart++) {
                Node oldest = serving.get(0).node();
                journal.await("leader in " + oldest.name());
                runningAtSignals += await("a body runs").until(() -> bodiesRunningOn(oldest), count -> count > 0);
                stopMillis.add(stop(oldest).toMillis());
                serving.remove(0);
                serving.add(fleet.launch().deploy(war));
            }
            isOver = true;
            callers.forEach(CompletableFuture::join);
            for (Deployment app : serving) {
                stop(app.node());
            }
        } finally {
            isOver = true;
            serving.forEach(app -> app.node().close());
        }

        List<String> begun = calls("began");
        System.out.printf(
                "%d restarts, %d bodies, %d running at a signal, %d with no reply. Stops in ms: %s%n",
                RESTARTS,
                begun.size(),
                runningAtSignals,
                begun.stream().filter(call -> !answered.contains(call)).count(),
                stopMillis);
        assertThat(journal.notes("lost")).isEmpty();
        assertThat(journal.notes("ended"))
                .filteredOn(note -> begun.contains(callOf(note)))
                .hasSameSizeAs(begun)
                .allMatch(note -> note.endsWith(" returned sold"));
        assertThat(database.total("sales")).isEqualTo(begun.size());
        assertThat(database.number("SELECT SUM(total) FROM counter WHERE id <> 'sales'"))
                .isEqualTo(begun.size());
        List<String> terms = journal.notes("leader");
        assertThat(terms).hasSizeGreaterThan(2 * RESTARTS);
        for (int i = 0; i < terms.size(); i += 2) {
            assertThat(terms.get(i + 1)).isEqualTo(terms.get(i).replace(" in ", " out "));
        }
    }

    /** Returns how long it took. */
    private Duration stop(Node node) {
        long signalled = System.nanoTime();
        node.terminate();
        await(node.name() + " ends").until(() -> !node.isAlive());
        Duration taken = Duration.ofNanos(System.nanoTime() - signalled);
        List<String> names = new ArrayList<>(List.of("sales", "foreman"));
        ROWS.forEach(row -> names.add("stock:" + row));
        for (String name : names) {
            assertThat(fleet.outsider().holders(name))
                    .as(name)
                    .noneMatch(holder -> holder.node().equals(node.name()));
        }
        return taken;
    }

    private void keepCalling() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        while (!isOver) {
            List<Deployment> apps = List.copyOf(serving);
            String call = UUID.randomUUID().toString();
            String path =
                    "sell/%s/%s?ejb=%b".formatted(ROWS.get(random.nextInt(ROWS.size())), call, random.nextBoolean());
            try {
                if (apps.get(random.nextInt(apps.size())).call(path).equals("returned sold")) {
                    answered.add(call);
                }
            } catch (CompletionException nodeHasGone) {
                // The journal tells whether its body had begun.
            }
        }
    }

    private int bodiesRunningOn(Node node) throws IOException {
        List<String> began = journal.notes("began");
        Set<String> ended = Set.copyOf(calls("ended"));
        return (int) began.stream()
                .filter(note -> note.endsWith(" " + node.name()) && !ended.contains(callOf(note)))
                .count();
    }

    private List<String> calls(String kind) throws IOException {
        return journal.notes(kind).stream().map(RollingRestartIT::callOf).toList();
    }

    private static String callOf(String note) {
        return note.split(" ", 3)[1];
    }
}
