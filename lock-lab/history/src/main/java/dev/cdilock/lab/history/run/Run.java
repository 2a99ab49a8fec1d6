package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.bank.Bank;
import dev.cdilock.lab.history.check.Deadline;
import dev.cdilock.lab.history.check.Finding;
import dev.cdilock.lab.history.check.History;
import dev.cdilock.lab.history.client.ClientKind;
import dev.cdilock.lab.history.journal.Board;
import dev.cdilock.lab.history.journal.FencedRegister;
import dev.cdilock.lab.history.journal.Journal;
import dev.cdilock.lab.history.journal.Names;
import dev.cdilock.lab.history.journal.Tally;
import dev.cdilock.lab.history.journal.Wait;
import dev.cdilock.lab.history.journal.Write;
import dev.cdilock.redis.RedisLocks;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out a {@link Plan}. Each round is a storm of faults, a {@link Calm}, and a check of the history so far. */
final class Run {
    private static final int CLIENTS = 4;
    private static final int CLIENT_GAP_MILLIS = 1_500;

    /** Longer than the usual recovery window, so that most faults meet a Redis that grants. */
    private static final int SERVER_GAP_MILLIS = 2_500;

    /** How much more often data is lost in a run that asks for a number of losses. */
    private static final int LOSS_FACTOR = 4;

    private final long startedAt = System.nanoTime();
    private final Plan plan;
    private final @Nullable Bank bank;
    private final Losses losses = new Losses();
    private final FaultLog faults = new FaultLog();
    private final List<Client> clients = new ArrayList<>();
    private final List<Lane> lanes = new ArrayList<>();
    private Duration slowestRecovery = Duration.ZERO;

    private Run(Plan plan, @Nullable Bank bank) {
        this.bank = bank;
        this.plan = plan;
    }

    /** Leaves {@code faults.log}, {@code findings.log} and the clients' journals and logs in the plan's folder. */
    static Outcome of(Plan plan) throws IOException, InterruptedException {
        try (Bank bank = plan.setup().database() ? new Bank() : null) {
            return new Run(plan, bank).execute();
        }
    }

    private Outcome execute() throws IOException, InterruptedException {
        Files.createDirectories(plan.folder());
        SplittableRandom random = new SplittableRandom(plan.seed());
        try (Servers servers = plan.topology().start(losses)) {
            try {
                addLane("Redis", faultsOf(servers), SERVER_GAP_MILLIS, random.split());
                while (clients.size() < CLIENTS) {
                    Client client = new Client(clients.size(), plan, servers, bank, random.split());
                    clients.add(client);
                    addLane(client.name(), client.faults(), CLIENT_GAP_MILLIS, random.split());
                }
                Outcome outcome = rounds(new Calm(clients, new Board(plan.folder()), () -> observer(servers)));
                Files.write(
                        plan.folder().resolve("findings.log"),
                        outcome.findings().stream().map(Finding::toString).toList());
                return outcome;
            } finally {
                clients.forEach(Client::close);
                Files.write(plan.folder().resolve("faults.log"), faults.lines());
            }
        }
    }

    private RedisLocks observer(Servers servers) {
        return ClientKind.builderOn(
                        plan.topology().clientKind(0).newClient(servers.entryPorts(), servers.masterName(), Map.of()))
                .settings(plan.setup().settings().toLockSettings())
                .build();
    }

    private List<Fault> faultsOf(Servers servers) {
        List<Fault> all = new ArrayList<>(servers.faults(clients));
        if (plan.setup().twoPrimaries()) {
            all.addAll(servers.partitions(clients));
        }
        if (plan.goal().losses() > 0) {
            all.replaceAll(fault -> fault.losesData() ? fault.times(LOSS_FACTOR) : fault);
        }
        return all;
    }

    private void addLane(String target, List<Fault> all, int gapMillis, SplittableRandom random) {
        List<Fault> allowed =
                all.stream().filter(fault -> plan.allowed().test(fault.name())).toList();
        lanes.add(new Lane(target, allowed, gapMillis, random, faults));
    }

    private Outcome rounds(Calm calm) throws InterruptedException {
        List<Finding> atStart = calm.awaitProgress(Calm.PATIENCE);
        if (!atStart.isEmpty()) {
            return judge(atStart);
        }
        for (int round = 1; ; round++) {
            storm();
            long healedAt = System.nanoTime();
            List<Finding> findings =
                    new ArrayList<>(calm.awaitProgress(plan.rounds().patience()));
            Duration recovery = Duration.ofNanos(System.nanoTime() - healedAt);
            slowestRecovery = recovery.compareTo(slowestRecovery) > 0 ? recovery : slowestRecovery;
            findings.addAll(calm.awaitNothingHeld());
            Outcome outcome = judge(findings);
            if (!outcome.violations().isEmpty()
                    || hasEnough()
                    || plan.rounds().hasShown().test(outcome)
                    || round == plan.rounds().most()) {
                return outcome;
            }
            calm.resumeWork();
        }
    }

    private void storm() throws InterruptedException {
        CountDownLatch calm = new CountDownLatch(1);
        List<FutureTask<Lane>> running = new ArrayList<>();
        for (Lane lane : lanes) {
            FutureTask<Lane> task = new FutureTask<>(() -> {
                lane.runUntil(calm);
                return lane;
            });
            new Thread(task, "faults").start();
            running.add(task);
        }
        try {
            Poll.until(plan.rounds().storm(), this::hasEnough);
        } finally {
            calm.countDown();
        }
        IllegalStateException failure = null;
        for (FutureTask<Lane> task : running) {
            try {
                task.get();
            } catch (ExecutionException e) {
                failure = new IllegalStateException("The checker could not inject or undo a fault", e.getCause());
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private boolean hasEnough() {
        Goal goal = plan.goal();
        return total(Tally.GRANTED) >= goal.grants()
                && faults.size() >= goal.faults()
                && losses.count() >= goal.losses();
    }

    private Outcome judge(List<Finding> seenLive) {
        FencedRegister register = new FencedRegister(plan.folder());
        Map<String, List<Write>> deposits = bank == null ? Map.of() : bank.deposits();
        Map<String, List<Write>> writes = new TreeMap<>(deposits);
        Names.ALL.forEach(name -> writes.put(name, register.writes(name)));
        History history = new History(
                journals().flatMap(journal -> journal.grants().stream()).toList(),
                writes,
                losses.all(),
                clients.stream()
                        .flatMap(client -> client.nodes(faults.spansOf(client.name())).stream())
                        .toList(),
                plan.setup().promise());
        Map<String, Wait> waits = new TreeMap<>();
        clients.forEach(client -> waits.putAll(client.worstWaits()));
        List<Finding> findings = new ArrayList<>();
        clients.forEach(client -> findings.addAll(client.surprises()));
        findings.addAll(seenLive);
        findings.addAll(history.check());
        findings.addAll(
                Deadline.check(waits, plan.setup().settings().toLockSettings().grace()));
        return Outcome.of(
                history,
                findings,
                Arrays.stream(Tally.values()).collect(Collectors.toMap(tally -> tally, this::total)),
                deposits.values().stream().mapToLong(List::size).sum(),
                faults.counts(),
                Duration.ofNanos(waits.values().stream()
                        .mapToLong(Wait::pastMaxWait)
                        .max()
                        .orElse(0)),
                slowestRecovery,
                Duration.ofNanos(System.nanoTime() - startedAt));
    }

    private long total(Tally tally) {
        return journals().mapToLong(journal -> journal.total(tally)).sum();
    }

    private Stream<Journal> journals() {
        return clients.stream().flatMap(client -> client.journals().stream());
    }
}
