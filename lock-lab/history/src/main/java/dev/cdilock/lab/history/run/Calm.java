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

/**
 * The checks at the end of each round, with every fault undone. The clients' nodes stay open throughout, so a lease that
 * one has leaked is still being renewed.
 */
final class Calm {
    /** Generous, as a run must pass on a busy machine. What is stuck stays so for longer. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final List<Client> clients;
    private final Board board;
    private final RedisLocks observer;
    private long restRequests;

    Calm(List<Client> clients, Board board, RedisLocks observer) {
        this.clients = clients;
        this.board = board;
        this.observer = observer;
    }

    /** {@link Rule#PROGRESS}: every worker of every client completes a call that it began after now. */
    List<Finding> awaitProgress() throws InterruptedException {
        long healedAt = System.nanoTime();
        List<Finding> findings =
                awaitWorkers("Not served", (journal, worker) -> journal.wasServedSince(worker, healedAt));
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
                awaitWorkers("Still in a call", (journal, worker) -> journal.isResting(worker, request)));
        List<String> taken = new ArrayList<>(Names.ALL);
        Poll.until(PATIENCE, () -> {
            taken.removeIf(name -> obstacle(name).isEmpty());
            return taken.isEmpty();
        });
        taken.forEach(name -> findings.add(Finding.violation(Rule.NOTHING_HELD, name + ": " + obstacle(name))));
        return findings;
    }

    void resumeWork() {
        board.resumeWork();
    }

    /** Says what stands in the way of a name; empty if nothing does. */
    private String obstacle(String name) {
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

    private List<Finding> awaitWorkers(String complaint, BiPredicate<Journal, Integer> condition)
            throws InterruptedException {
        Poll.until(PATIENCE, () -> failing(condition).isEmpty() || anySurprise());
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
