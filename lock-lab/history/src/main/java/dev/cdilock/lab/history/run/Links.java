package dev.cdilock.lab.history.run;

import dev.cdilock.testkit.FaultProxy;
import dev.cdilock.testkit.ProxiedConnection;
import dev.cdilock.testkit.RedisServer;
import dev.cdilock.testkit.Trap;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One client's network: a proxy of its own to each server and Sentinel, and the ways to break them. */
final class Links implements AutoCloseable {
    private static final Predicate<List<String>> SCRIPT = FaultProxy.command("EVALSHA");

    private final Map<Integer, FaultProxy> proxies = new HashMap<>();

    /** The proxies that a partition has black-holed, which the client's own faults leave alone. */
    private List<FaultProxy> cutOff = List.of();

    /** The subscriptions that are to stay silent whatever else is healed. */
    private List<ProxiedConnection> deaf = List.of();

    Links(List<RedisServer> servers) {
        servers.forEach(server -> proxies.put(server.port(), FaultProxy.to(server.port())));
    }

    Map<Integer, Integer> ports() {
        return proxies.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().port()));
    }

    /** A client that went round its proxies would make every link fault an empty one. */
    boolean carryScripts() {
        return !connectionsThatSent("EVALSHA").isEmpty();
    }

    List<Fault> faults() {
        return List.of(
                new Fault("links cut", 2, Fault.lasting(0, 1, () -> each(FaultProxy::cut), this::heal)),
                new Fault("links refused", 1, Fault.lasting(50, 1_200, () -> each(FaultProxy::refuse), this::heal)),
                new Fault(
                        "links black-holed",
                        2,
                        Fault.lasting(200, 2_000, () -> each(FaultProxy::blackHole), this::heal)),
                new Fault(
                        "links black-holed for longer than the window",
                        1,
                        Fault.lasting(2_500, 4_000, () -> each(FaultProxy::blackHole), this::heal)),
                new Fault("new connections silent", 1, this::silenceNewConnections),
                new Fault("replies delayed", 1, random -> delay(random.nextInt(5, 900), random)),
                new Fault("replies delayed, then links black-holed", 2, this::fade),
                new Fault("one connection black-holed", 1, random -> blackHoleOne("EVALSHA", random)),
                new Fault("wake-ups held back", 1, random -> blackHoleOne("SUBSCRIBE", random)),
                new Fault("reply dropped", 2, random -> trap(proxy -> proxy.dropReply(SCRIPT), () -> {}, 0)),
                new Fault(
                        "request delivered after its connection closed",
                        2,
                        random -> trap(
                                proxy -> proxy.holdRequest(SCRIPT),
                                () -> each(FaultProxy::cut),
                                random.nextInt(50, 1_500))));
    }

    /** Black-holes the links to all but one server. */
    synchronized void confineTo(RedisServer server) {
        cutOff = proxies.entrySet().stream()
                .filter(entry -> entry.getKey() != server.port())
                .map(Map.Entry::getValue)
                .toList();
        cutOff.forEach(FaultProxy::blackHole);
    }

    synchronized void endConfinement() {
        cutOff.forEach(FaultProxy::heal);
        cutOff = List.of();
    }

    synchronized void deafenTo(List<RedisServer> sentinels) {
        deaf = sentinels.stream()
                .flatMap(sentinel -> Objects.requireNonNull(proxies.get(sentinel.port())).connections().stream())
                .filter(connection -> connection.hasSent("SUBSCRIBE"))
                .toList();
        deaf.forEach(ProxiedConnection::blackHole);
    }

    /** What was announced meanwhile never arrives. */
    synchronized void endDeafness() {
        deaf.forEach(ProxiedConnection::cut);
        deaf.forEach(ProxiedConnection::heal);
        deaf = List.of();
    }

    @Override
    public void close() {
        proxies.values().forEach(FaultProxy::close);
    }

    /** As behind a balancer whose server is away: what connects meanwhile stays silent, while later connections work. */
    private boolean silenceNewConnections(SplittableRandom random) throws InterruptedException {
        each(FaultProxy::blackHole);
        each(FaultProxy::cut);
        Thread.sleep(random.nextInt(200, 900));
        List<ProxiedConnection> silent = proxies.values().stream()
                .flatMap(proxy -> proxy.connections().stream())
                .toList();
        heal();
        return Fault.lasting(1_000, 2_500, () -> silent.forEach(ProxiedConnection::blackHole), this::heal)
                .inject(random);
    }

    private boolean delay(int millis, SplittableRandom random) throws InterruptedException {
        return Fault.lasting(700, 1_500, () -> each(proxy -> proxy.delay(Duration.ofMillis(millis))), this::heal)
                .inject(random);
    }

    /** The last renewal that the holder hears of is then an old one. */
    private boolean fade(SplittableRandom random) throws InterruptedException {
        Duration delay = Duration.ofMillis(random.nextInt(100, 300));
        each(proxy -> proxy.delay(delay));
        Thread.sleep(random.nextInt(400, 800));
        return Fault.lasting(600, 1_200, () -> each(FaultProxy::blackHole), this::heal)
                .inject(random);
    }

    private boolean blackHoleOne(String command, SplittableRandom random) throws InterruptedException {
        List<ProxiedConnection> candidates = connectionsThatSent(command);
        if (candidates.isEmpty()) {
            return false;
        }
        ProxiedConnection connection = candidates.get(random.nextInt(candidates.size()));
        return Fault.lasting(500, 2_000, connection::blackHole, this::heal).inject(random);
    }

    private boolean trap(Function<FaultProxy, Trap> set, Runnable onceSprung, int lastingMillis)
            throws InterruptedException {
        List<Trap> traps = proxies.values().stream().map(set).toList();
        boolean sprung = Poll.until(Duration.ofSeconds(1), () -> traps.stream().anyMatch(Trap::isSprung));
        if (sprung) {
            onceSprung.run();
            Thread.sleep(lastingMillis);
        }
        heal();
        return sprung;
    }

    private List<ProxiedConnection> connectionsThatSent(String command) {
        return proxies.values().stream()
                .flatMap(proxy -> proxy.connections().stream())
                .filter(connection -> connection.hasSent(command))
                .toList();
    }

    private synchronized void heal() {
        each(FaultProxy::heal);
        deaf.forEach(ProxiedConnection::blackHole);
    }

    private synchronized void each(Consumer<FaultProxy> action) {
        proxies.values().stream().filter(proxy -> !cutOff.contains(proxy)).forEach(action);
    }
}
