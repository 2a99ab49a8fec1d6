package dev.cdilock.internal.jmx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInspector;
import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockInspector.Page;
import dev.cdilock.LockLostException;
import dev.cdilock.LockSettings;
import dev.cdilock.internal.block.BlockLocks;
import dev.cdilock.internal.node.Node;
import dev.cdilock.testkit.RedisCluster;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.RedisClusterClient;

/** The inspector behind the MBean, asked from a node that holds nothing. */
class InspectorTest {
    @Nested
    class OnOneRedis extends Contract {
        @AutoClose
        final RedisServer redis = RedisServer.start();

        @Override
        Object client() {
            return redis.uri();
        }
    }

    @Nested
    class OnACluster extends Contract {
        @AutoClose
        final RedisCluster cluster = RedisCluster.start(3, 0);

        @Override
        Object client() {
            RedisClusterClient client = RedisClusterClient.create(
                    new HostAndPort("127.0.0.1", cluster.nodes().get(0).port()));
            opened.add(client);
            return client;
        }
    }

    @TestInstance(Lifecycle.PER_CLASS)
    abstract static class Contract {
        /** Too long for a renewal to be what tells a holder of its loss. */
        private static final Duration LEASE = Duration.ofMinutes(10);

        final List<AutoCloseable> opened = new ArrayList<>();
        private String prefix = UUID.randomUUID().toString();

        abstract Object client();

        @AfterEach
        void closeNodes() throws Exception {
            while (!opened.isEmpty()) {
                opened.remove(opened.size() - 1).close();
            }
            prefix = UUID.randomUUID().toString();
        }

        @Test
        void pagesListEveryLockOfThisPrefixAndNoOther() {
            Node holder = node(prefix, "holder");
            List<String> names =
                    new ArrayList<>(List.of("{braces}", "a*[b]?", "x:lock:y", "crème brûlée", "two\nlines"));
            IntStream.range(0, 120).forEach(i -> names.add("dish:" + i));
            names.forEach(name -> opened.add(
                    BlockLocks.outsideCdi(holder.engine()).named(name).acquire()));
            BlockLocks.outsideCdi(holder.engine()).named("released").acquire().close();
            opened.add(BlockLocks.outsideCdi(node(prefix + ":more", "stranger").engine())
                    .named("theirs")
                    .acquire());
            LockInspector inspector = node(prefix, "operator").inspector();

            Set<String> listed = new HashSet<>();
            int pages = 0;
            for (Optional<String> cursor = Optional.of(""); cursor.isPresent(); pages++) {
                Page page = inspector.list(cursor.get(), 10);
                page.locks().forEach(lock -> listed.add(lock.name()));
                cursor = page.next();
            }

            assertThat(listed).containsExactlyInAnyOrderElementsOf(names);
            assertThat(pages).isGreaterThan(5);
        }

        @Test
        void aLockShowsItsHolderAndWaiters() {
            LockInspector inspector = node(prefix, "operator").inspector();
            CompletableFuture<HeldLease> waiter;
            try (HeldLease lease = BlockLocks.outsideCdi(node(prefix, "holder").engine())
                    .named("a")
                    .acquire()) {
                waiter = BlockLocks.outsideCdi(node(prefix, "waiter").engine())
                        .named("a")
                        .acquireAsync()
                        .toCompletableFuture();

                LockInfo lock = await().until(() -> inspector.find("a").orElseThrow(), found -> found.waiters() == 1);

                Holder holder = lock.holders().get(0);
                assertThat(lock.holders()).hasSize(1);
                assertThat(List.of(holder.node(), holder.method(), holder.mode()))
                        .containsExactly("holder", "programmatic", "exclusive");
                assertThat(holder.token()).isEqualTo(lease.fencingToken());
                assertThat(holder.age()).isBetween(Duration.ZERO, Duration.ofMinutes(1));
                assertThat(holder.remaining()).isBetween(LEASE.minusMinutes(1), LEASE);
            }
            waiter.join().close();
            await().until(() -> inspector.find("a").isEmpty());
        }

        @Test
        void forceReleaseNeedsTheTokenTellsTheHolderAndAdmitsTheNext() throws Exception {
            LockInspector inspector = node(prefix, "operator").inspector();
            Node holder = node(prefix, "holder");
            HeldLease earlier =
                    BlockLocks.outsideCdi(holder.engine()).named("a").acquire();
            long stale = earlier.fencingToken();
            earlier.close();
            HeldLease lease = BlockLocks.outsideCdi(holder.engine()).named("a").acquire();
            long token = lease.fencingToken();
            CompletableFuture<HeldLease> next = BlockLocks.outsideCdi(
                            node(prefix, "waiter").engine())
                    .named("a")
                    .acquireAsync()
                    .toCompletableFuture();

            assertThat(inspector.forceRelease("a", stale)).isFalse();
            assertThat(inspector.forceRelease("b", token)).isFalse();
            assertThat(lease.isValid()).isTrue();
            assertThat(inspector.forceRelease("a", token)).isTrue();

            await().until(() -> !lease.isValid());
            assertThatThrownBy(lease::close).isInstanceOf(LockLostException.class);
            try (HeldLease successor = next.get(30, TimeUnit.SECONDS)) {
                assertThat(inspector.forceRelease("a", token)).isFalse();
                assertThat(successor.fencingToken()).isGreaterThan(token);
            }
        }

        @Test
        void forceReleaseTakesOneSharedHolderAndLeavesTheOther() {
            LockInspector inspector = node(prefix, "operator").inspector();
            HeldLease first = BlockLocks.outsideCdi(node(prefix, "first").engine())
                    .named("a")
                    .shared()
                    .acquire();
            try (HeldLease second = BlockLocks.outsideCdi(node(prefix, "second").engine())
                    .named("a")
                    .shared()
                    .acquire()) {
                Holder target = inspector.find("a").orElseThrow().holders().stream()
                        .filter(holder -> holder.node().equals("first"))
                        .findAny()
                        .orElseThrow();

                assertThat(inspector.forceRelease("a", target.token())).isTrue();

                await().until(() -> !first.isValid());
                assertThatThrownBy(first::close).isInstanceOf(LockLostException.class);
                assertThat(second.isValid()).isTrue();
                assertThat(inspector.find("a").orElseThrow().holders())
                        .extracting(holder -> holder.node() + " " + holder.mode())
                        .containsExactly("second shared");
            }
        }

        @Test
        void aBadCursorOrPageSizeIsRefused() {
            LockInspector inspector = node(prefix, "operator").inspector();
            assertThatIllegalArgumentException().isThrownBy(() -> inspector.list("page two", 10));
            assertThatIllegalArgumentException().isThrownBy(() -> inspector.list("", 0));
            assertThatIllegalArgumentException().isThrownBy(() -> inspector.list("", 1_001));
        }

        private Node node(String prefix, String name) {
            Object client = client();
            LockSettings settings = LockSettings.defaults()
                    .withPrefix(prefix)
                    .withNodeName(name)
                    .withLease(LEASE)
                    .withGrace(Duration.ofSeconds(5));
            Node node = Node.start(() -> client, settings, List.of());
            opened.add(node);
            return node;
        }
    }
}
