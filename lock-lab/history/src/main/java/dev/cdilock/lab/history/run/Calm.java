package dev.cdilock.lab.history.run;

import dev.cdilock.LockException;
import dev.cdilock.LockInspector;
import dev.cdilock.lab.history.check.Finding;
import dev.cdilock.lab.history.check.Rule;
import dev.cdilock.lab.history.journal.Board;
import dev.cdilock.lab.history.journal.Journal;
import dev.cdilock.lab.history.journal.Names;
import dev.cdilock.redis.RedisLocks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/**
 * The checks at the end of each round, with every fault undone. The clients' nodes stay open throughout, so a lease that
 * one has leaked is still being renewed.
 */
final class Calm {
    /** Generous, as a run must pass on a busy machine. What is stuck stays so for longer. */
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private final List<Client> clients;
    private final Board board;
    private final Supplier<RedisLocks> observers;
    private long restRequests;

    /** The observer is a new node each time. One that stayed would meet each new primary first, past every fault. */
    Calm(List<Client> clients, Board board, Supplier<RedisLocks> observers) {
        this.clients = clients;
        this.board = board;
        this.observers = observers;
    }

    /** {@link Rule#PROGRESS}: every worker of every client completes a call that it began after now. */
    List<Finding> awaitProgress(Duration patience) throws InterruptedException {
        long healedAt = System.nanoTime();
        List<Finding> findings =
                awaitWorkers("Not served", patience, (journal, worker) -> journal.wasServedSince(worker, healedAt));
        if (findings.isEmpty() && !clients.stream().allMatch(Client::usesItsLinks)) {
            throw new IllegalStateException("A client reaches Redis without its proxies, so link faults would miss it");
        }
        return findings;
    }

    /** {@link Rule#NOTHING_HELD}: with the workers at rest, no name has a holder or a waiter, and each can be taken. */
    List<Finding> awaitNothingHeld() throws InterruptedException {
        long request = ++restRequests;
        board.requestRest(request);
        List<Finding> findings = new ArrayList<>(
                awaitWorkers("Still in a call", PATIENCE, (journal, worker) -> journal.isResting(worker, request)));
        List<String> taken = new ArrayList<>(Names.ALL);
        try (RedisLocks observer = observers.get()) {
            Poll.until(PATIENCE, () -> {
                taken.removeIf(name -> obstacle(observer, name).isEmpty());
                return taken.isEmpty();
            });
            taken.forEach(
                    name -> findings.add(Finding.violation(Rule.NOTHING_HELD, name + ": " + obstacle(observer, name))));
        }
        return findings;
    }

    void resumeWork() {
        board.resumeWork();
    }

    /** Says what stands in the way of a name; empty if nothing does. */
    private static String obstacle(RedisLocks observer, String name) {
        try {
            String users = observer.inspector()
                    .find(name)
                    .map(LockInspector.LockInfo::toString)
                    .orElse("");
            if (users.isEmpty()) {
                observer.named(name).maxWait(Duration.ZERO).acquire().close();
            }
            return users;
        } catch (LockException e) {
            return e.toString();
        }
    }

    private List<Finding> awaitWorkers(String complaint, Duration patience, BiPredicate<Journal, Integer> condition)
            throws InterruptedException {
        Poll.until(patience, () -> failing(condition).isEmpty() || anySurprise());
        List<String> failing = failing(condition);
        if (failing.isEmpty()) {
            return List.of();
        }
        if (!anySurprise()) {
            clients.forEach(Client::dumpThreads);
        }
        return List.of(Finding.violation(Rule.PROGRESS, complaint + ": " + failing));
    }

    private boolean anySurprise() {
        return clients.stream().anyMatch(client -> !client.surprises().isEmpty());
    }

    private List<String> failing(BiPredicate<Journal, Integer> condition) {
        return clients.stream()
                .flatMap(client -> client.workersFailing(condition).stream())
                .toList();
    }
}
