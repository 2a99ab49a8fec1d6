package dev.cdilock.internal.fence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.internal.cdi.App;
import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.Teller;
import dev.cdilock.lab.support.database.DatabaseServer;
import dev.cdilock.lab.support.database.MariaDb;
import dev.cdilock.lab.support.database.Postgres;
import dev.cdilock.testkit.LockTestExtension;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A node finds a million old rows, while its callers lock the very names that it prunes. It prints what they felt. */
@Tag("long")
class PruningUnderLoadTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static final int ROWS = 1_000_000;

    @Test
    void postgresLosesItsOldRowsAndRefusesNobody() throws Exception {
        try (Postgres server = new Postgres()) {
            prune(
                    server,
                    false,
                    "SELECT encode(sha256(convert_to('%s/n' || i, 'UTF8')), 'hex'), 1 FROM generate_series(1, %d) i");
        }
    }

    @Test
    void mariaDbLosesItsOldRowsAndRefusesNobody() throws Exception {
        try (MariaDb server = new MariaDb()) {
            prune(server, true, "SELECT SHA2(CONCAT('%s/n', seq), 256), 1 FROM seq_1_to_%d ORDER BY 1");
        }
    }

    private static void prune(DatabaseServer server, boolean repeatableRead, String oldRows) throws Exception {
        Books books = Books.open(server, repeatableRead);
        books.empty();
        books.execute("INSERT INTO cdilock_fence "
                + oldRows.formatted(redis.settings().prefix(), ROWS));
        AtomicBoolean isPruned = new AtomicBoolean();
        AtomicLong calls = new AtomicLong();
        AtomicLong slowest = new AtomicLong();

        try (App app = App.on(redis, Teller.class, Books.FenceProducer.class, TransactionExtension.class)) {
            long start = System.nanoTime();
            List<CompletableFuture<Void>> callers = IntStream.range(0, 4)
                    .mapToObj(seed -> Action.start(Duration.ofMinutes(15), () -> {
                        SplittableRandom random = new SplittableRandom(seed);
                        while (!isPruned.get()) {
                            long before = System.nanoTime();
                            app.get(Teller.class).guarded("n" + random.nextInt(1, ROWS), () -> books.write("all", 1));
                            slowest.accumulateAndGet(System.nanoTime() - before, Math::max);
                            calls.incrementAndGet();
                        }
                    }))
                    .toList();
            try {
                await().atMost(Duration.ofMinutes(14))
                        .pollInterval(Duration.ofSeconds(2))
                        .until(() -> callers.stream().anyMatch(CompletableFuture::isDone)
                                || books.number("SELECT COUNT(*) FROM cdilock_fence WHERE token = 1") == 0);
            } finally {
                isPruned.set(true);
            }
            callers.forEach(CompletableFuture::join);
            System.out.printf(
                    "Pruned in %d s, beside %d calls of at most %d ms%n",
                    (System.nanoTime() - start) / 1_000_000_000, calls.get(), slowest.get() / 1_000_000);
        }

        assertThat(books.deposits("all")).isPositive().isEqualTo(calls.get());
    }
}
