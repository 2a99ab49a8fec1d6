package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.bank.Bank;
import dev.cdilock.lab.history.check.Finding;
import dev.cdilock.lab.history.check.Node;
import dev.cdilock.lab.history.check.Rule;
import dev.cdilock.lab.history.check.Span;
import dev.cdilock.lab.history.client.ClientMain;
import dev.cdilock.lab.history.client.Launch;
import dev.cdilock.lab.history.client.Role;
import dev.cdilock.lab.history.journal.Journal;
import dev.cdilock.lab.history.journal.Tally;
import dev.cdilock.lab.history.journal.Wait;
import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Java;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checker's side of one client: its links, and the series of JVMs that replace each other as they are killed. */
final class Client implements AutoCloseable {
    private record Life(Launch launch, Journal journal, Process process, long startedAt) {}

    private final int number;
    private final Plan plan;
    private final Servers servers;
    private final @Nullable Bank bank;
    private final SplittableRandom seeds;
    private final Links links;
    private final List<Life> lives = new CopyOnWriteArrayList<>();
    private final List<Finding> crashes = new CopyOnWriteArrayList<>();

    /** A paused JVM cannot notice that the checker has gone. */
    private final Thread killAtExit = new Thread(this::kill);

    Client(int number, Plan plan, Servers servers, @Nullable Bank bank, SplittableRandom seeds) {
        this.bank = bank;
        this.number = number;
        this.plan = plan;
        this.servers = servers;
        this.seeds = seeds;
        this.links = new Links(servers.all());
        start();
        Runtime.getRuntime().addShutdownHook(killAtExit);
    }

    String name() {
        return "client-" + number;
    }

    List<Fault> faults() {
        Stream<Fault> own = Stream.of(
                new Fault("client killed", 1, random -> replace(() -> {})),
                new Fault("client stopped", 1, random -> replace(this::stop)),
                new Fault("client paused", 2, Fault.lasting(200, 2_500, () -> signal("STOP"), () -> signal("CONT"))));
        return Stream.concat(own, links.faults().stream()).toList();
    }

    Links links() {
        return links;
    }

    /** Describes its JVMs, each of which ended before the next started. */
    List<Node> nodes(List<Span> faults) {
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; i < lives.size(); i++) {
            long end = i + 1 < lives.size() ? lives.get(i + 1).startedAt() : Long.MAX_VALUE;
            nodes.add(
                    new Node(lives.get(i).launch().name(), new Span(lives.get(i).startedAt(), end), faults));
        }
        return nodes;
    }

    /** Returns the worst wait of each worker of each of its JVMs, by the worker's name. */
    Map<String, Wait> worstWaits() {
        Map<String, Wait> waits = new TreeMap<>();
        for (Life life : lives) {
            for (int worker = 0; worker < Role.WORKERS.size(); worker++) {
                waits.put(nameOf(life, worker), life.journal().worstWait(worker));
            }
        }
        return waits;
    }

    boolean usesItsLinks() {
        return links.carryScripts();
    }

    List<Journal> journals() {
        return lives.stream().map(Life::journal).toList();
    }

    /** Names the running JVM's workers that do not meet a condition. */
    List<String> workersFailing(BiPredicate<Journal, Integer> condition) {
        Life life = current();
        return IntStream.range(0, Role.WORKERS.size())
                .filter(worker -> !condition.test(life.journal(), worker))
                .mapToObj(worker -> nameOf(life, worker))
                .toList();
    }

    List<Finding> surprises() {
        List<Finding> findings = new ArrayList<>(crashes);
        findings.addAll(crash());
        for (Life life : lives) {
            Path file = life.launch().surprises();
            if (Files.exists(file)) {
                try {
                    findings.add(Finding.violation(Rule.API_CONTRACT, Files.readString(file)));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
        return findings;
    }

    /** Has the JVM write its threads' stacks to its log. */
    void dumpThreads() {
        signal("QUIT");
    }

    @Override
    public void close() {
        kill();
        links.close();
        Runtime.getRuntime().removeShutdownHook(killAtExit);
    }

    /** Waits for the new JVM to get to work, so that the next fault has something to strike. */
    private boolean replace(Runnable farewell) throws InterruptedException {
        crashes.addAll(crash());
        farewell.run();
        kill();
        start();
        Poll.until(Duration.ofSeconds(30), () -> current().journal().total(Tally.GRANTED) > 0);
        return true;
    }

    private List<Finding> crash() {
        Life life = current();
        return life.process().isAlive()
                ? List.of()
                : List.of(Finding.violation(
                        Rule.API_CONTRACT,
                        "%s ended by itself with status %d: see its log"
                                .formatted(life.launch().name(), life.process().exitValue())));
    }

    private void start() {
        Launch launch = new Launch(
                plan.folder(),
                name() + "." + lives.size(),
                seeds.nextLong(),
                plan.topology().clientKind(number),
                servers.entryPorts(),
                servers.masterName(),
                links.ports(),
                plan.setup().settingsOf(number));
        ProcessBuilder builder = Java.quick()
                .options("-XX:-UsePerfData", "-Xmx128m")
                .classPath(plan.setup().classPathOf(number, plan.classPath()))
                .main(ClientMain.class, launch.toArguments().toArray(String[]::new));
        try {
            Journal journal = new Journal(plan.folder(), launch.name());
            long startedAt = System.nanoTime();
            builder.environment().remove(Bank.URL_VARIABLE);
            if (bank != null && !plan.setup().isReleased(number)) {
                builder.environment().put(Bank.URL_VARIABLE, bank.url());
            }
            Process process = builder.redirectErrorStream(true)
                    .redirectOutput(
                            plan.folder().resolve(launch.name() + ".log").toFile())
                    .start();
            lives.add(new Life(launch, journal, process, startedAt));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Has the JVM close its node, which then leaves the roster, and waits for its end. */
    private void stop() {
        Process process = current().process();
        try {
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
        } catch (IOException alreadyGone) {
            return;
        }
        process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
    }

    private void kill() {
        current().process().destroyForcibly().onExit().join();
    }

    private void signal(String signal) {
        Process process = current().process();
        if (process.isAlive()) {
            ChildProcess.signal(signal, process.toHandle());
        }
    }

    private static String nameOf(Life life, int worker) {
        return "%s worker-%d (%s)".formatted(life.launch().name(), worker, Role.WORKERS.get(worker));
    }

    private Life current() {
        return lives.get(lives.size() - 1);
    }
}
