package dev.cdilock.lab.history.client;

import dev.cdilock.HeldLease;
import dev.cdilock.Locks;
import dev.cdilock.lab.history.bank.Teller;
import dev.cdilock.lab.history.journal.Board;
import dev.cdilock.lab.history.journal.FencedRegister;
import dev.cdilock.lab.history.journal.Journal;
import dev.cdilock.lab.history.journal.Style;
import dev.cdilock.lab.history.journal.Tally;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread's endless series of calls. Any exception that it does not count ends the thread, and fails the run. */
final class Worker implements Runnable {
    private static final long BREATHER_NANOS = 5_000_000;
    private static final Set<Style> NEED_A_HELD_LEASE = Set.of(Style.ASYNC, Style.DOWNGRADE);

    /** The cached value goes out of date this often. */
    private static final long GENERATION_NANOS = 100_000_000;

    /** What the workers of one client have in common. */
    record Node(
            Locks locks,
            Journal journal,
            FencedRegister register,
            Board board,
            Stalls stalls,
            @Nullable Teller teller) {}

    private final int number;
    private final Node node;
    private final Journal journal;
    private final SplittableRandom random;
    private final Workload workload;
    private final Stopwatch stopwatch;

    Worker(int number, Node node, Workload workload, SplittableRandom random) {
        this.number = number;
        this.node = node;
        this.journal = node.journal();
        this.random = random;
        this.workload = workload;
        this.stopwatch = new Stopwatch(
                System::nanoTime, node.stalls()::total, wait -> node.journal().waited(number, wait));
    }

    @Override
    public void run() {
        while (true) {
            long rest = node.board().restRequest();
            if (rest != 0) {
                journal.resting(number, rest);
                LockSupport.parkNanos(4 * BREATHER_NANOS);
            } else if (Role.WORKERS.get(number) == Role.CROWD) {
                new Crowd(node, stopwatch, random, this::served).run(workload.next());
            } else {
                workload.next().forEach(this::attempt);
            }
        }
    }

    private void attempt(Call call) {
        if (call.before() > 0) {
            LockSupport.parkNanos(call.before());
        }
        if (call.terms().style() == Style.LEADER) {
            new Candidacy(call, node, this::served).stand(random.nextBoolean());
            return;
        }
        long requestedAt = System.nanoTime();
        try {
            use(call, requestedAt);
            served(requestedAt);
        } catch (RuntimeException e) {
            Tally failure = Failures.count(e, journal);
            if (failure == Tally.BUSY || failure == Tally.UNAVAILABLE) {
                workload.moveOn();
            }
            if (failure == Tally.UNAVAILABLE) {
                LockSupport.parkNanos(BREATHER_NANOS);
            }
        }
    }

    private void served(long requestedAt) {
        journal.served(number, requestedAt);
        stopwatch.warmedUp();
    }

    /** The stopwatch runs until the worker is inside, and again from when it starts to leave. */
    private void use(Call call, long requestedAt) {
        Teller teller = node.teller();
        if (teller != null && Role.WORKERS.get(number) == Role.ACCOUNT) {
            // Not timed: the stalls and the waits for rows come on top of the wait for the lock.
            teller.deposit(
                    call.names().get(0),
                    call.request(node.locks()),
                    lease -> new Visit(call, lease, journal, requestedAt).stay());
            return;
        }
        stopwatch.start(call.maxWait());
        try {
            if (call.terms().style() == Style.FILL_ONCE) {
                fill(call, requestedAt);
            } else if (!NEED_A_HELD_LEASE.contains(call.terms().style()) && random.nextInt(16) == 0) {
                reenter(call, requestedAt);
            } else {
                hold(call, requestedAt);
            }
        } finally {
            stopwatch.stop();
        }
    }

    private void hold(Call call, long requestedAt) {
        boolean async = call.terms().style() == Style.ASYNC;
        Visit visit;
        try (HeldLease lease =
                async ? acquireAsync(call) : call.request(node.locks()).acquire()) {
            stopwatch.stop();
            visit = new Visit(call, lease, journal, requestedAt);
            visit.work(node.register());
            if (call.terms().style() == Style.DOWNGRADE) {
                visit.becomeReader();
                stopwatch.start(Duration.ZERO);
                lease.downgrade();
                stopwatch.stop();
                visit.look();
                visit.stay();
            }
            stopwatch.start(Duration.ZERO);
        }
        visit.closedQuietly();
    }

    /** If leaving the inner hold released the lock, another holder would overlap with the rest of the visit. */
    private void reenter(Call call, long requestedAt) {
        Visit finished = call.request(node.locks()).call(lease -> {
            stopwatch.stop();
            Visit visit = new Visit(call, lease, journal, requestedAt);
            call.request(node.locks()).acquire().close();
            visit.work(node.register());
            stopwatch.start(Duration.ZERO);
            return visit;
        });
        finished.closedQuietly();
    }

    /** Now and then cancels, at about the time when the grant arrives. */
    private HeldLease acquireAsync(Call call) {
        CompletableFuture<HeldLease> lease =
                call.request(node.locks()).acquireAsync().toCompletableFuture();
        if (random.nextInt(8) == 0) {
            LockSupport.parkNanos(random.nextLong(1_000_000));
            lease.cancel(false);
        }
        try {
            return lease.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void fill(Call call, long requestedAt) {
        String name = call.names().get(0);
        Board board = node.board();
        long wanted = requestedAt / GENERATION_NANOS;
        long got = call.request(node.locks())
                .fillOnce(() -> Optional.of(board.cached(name)).filter(cached -> cached >= wanted), lease -> {
                    stopwatch.stop();
                    Visit visit = new Visit(call, lease, journal, requestedAt);
                    visit.work(node.register());
                    board.cache(name, wanted);
                    visit.stored(wanted);
                    stopwatch.start(Duration.ZERO);
                    return wanted;
                });
        if (got < wanted) {
            throw new IllegalStateException("fillOnce returned generation " + got + " for " + wanted);
        }
    }
}
