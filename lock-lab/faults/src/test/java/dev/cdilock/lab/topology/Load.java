package dev.cdilock.lab.topology;

import static dev.cdilock.lab.rig.Waits.await;
import static dev.cdilock.lab.rig.Waits.pause;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Lease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.rig.Mode;
import dev.cdilock.lab.rig.Tasks;
import dev.cdilock.lab.rig.TestNode;
import dev.cdilock.lab.rig.Waits;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Callers in every mode that take locks again and again, and note every breach of exclusion or of token order. */
final class Load implements AutoCloseable {
    private final Map<String, Set<Lease>> inside = new ConcurrentHashMap<>();
    private final Map<String, AtomicLong> tokens = new ConcurrentHashMap<>();
    private final List<String> breaches = new CopyOnWriteArrayList<>();
    private final List<AtomicInteger> grants;
    private final List<Future<Integer>> callers;
    private volatile boolean stopped;

    /** Every node has a caller for each mode, and the callers of one mode share a name. */
    Load(List<TestNode> nodes) {
        List<Mode> modes = List.of(Mode.values());
        grants = Stream.generate(AtomicInteger::new)
                .limit((long) modes.size() * nodes.size())
                .toList();
        callers = Tasks.start(grants.size(), number -> {
            while (!stopped) {
                call(nodes.get(number / modes.size()), modes.get(number % modes.size()), grants.get(number));
                pause(ofMillis(30));
            }
        });
    }

    static List<String> names() {
        return Stream.of(Mode.values()).map(Mode::name).toList();
    }

    /** Waits until every caller has had the lock again. */
    void awaitProgress() {
        List<Integer> before = grants.stream().map(AtomicInteger::get).toList();
        await("every caller to get the lock again").atMost(ofMinutes(1)).until(() -> {
            callers.stream().filter(Future::isDone).forEach(Waits::result);
            return IntStream.range(0, before.size()).allMatch(i -> grants.get(i).get() > before.get(i) + 1);
        });
    }

    void stopAndCheck() {
        stopped = true;
        callers.forEach(Waits::result);
        assertThat(breaches).isEmpty();
    }

    @Override
    public void close() {
        stopped = true;
    }

    private void call(TestNode node, Mode mode, AtomicInteger granted) {
        String name = mode.name();
        try {
            mode.run(mode.request(node, name).lease(ofSeconds(3)).maxWait(ofSeconds(5)), lease -> {
                Set<Lease> room = inside.computeIfAbsent(name, unused -> ConcurrentHashMap.newKeySet());
                room.add(lease);
                check(mode, lease, List.copyOf(room));
                LockSupport.parkNanos(ofMillis(20).toNanos());
                room.remove(lease);
                granted.incrementAndGet();
            });
        } catch (LockBusyException | LockUnavailableException | LockLostException allowedDuringAFault) {
            // Progress is checked apart.
        }
    }

    /** A lease never becomes valid again, so all that are found valid were so when the count began. */
    private void check(Mode mode, Lease lease, List<Lease> room) {
        if (room.stream().filter(Lease::isValid).count() > mode.capacity()) {
            breaches.add("too many valid leases in mode " + mode);
        }
        if (mode.exclusive()) {
            long token = lease.fencingToken(mode.name());
            long highest = tokens.computeIfAbsent(mode.name(), unused -> new AtomicLong())
                    .getAndAccumulate(token, Math::max);
            if (token <= highest && lease.isValid()) {
                breaches.add("token " + token + " after " + highest + " in mode " + mode);
            }
        }
    }
}
