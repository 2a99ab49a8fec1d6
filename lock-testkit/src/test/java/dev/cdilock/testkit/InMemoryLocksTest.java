package dev.cdilock.testkit;

import static dev.cdilock.testkit.FaultsContract.await;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.HeldLease;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.redis.RedisLocks;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InMemoryLocksTest {
    private final Locks locks = InMemoryLocks.create();

    @Test
    void threadsTakeTurnsAndLoseNoUpdate() {
        int[] count = {0};

        IntStream.range(0, 4)
                .mapToObj(thread -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 100)
                                .forEach(call -> locks.named("count").fair().run(lease -> {
                                    int read = count[0];
                                    LockSupport.parkNanos(1);
                                    count[0] = read + 1;
                                })),
                        work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(count[0]).isEqualTo(400);
    }

    @Test
    void eachCallMakesAStoreOfItsOwn() {
        try (HeldLease first = locks.named("dish").acquire();
                HeldLease second =
                        InMemoryLocks.create().named("dish").tryAcquire().orElseThrow()) {
            assertThat(List.of(first, second)).allMatch(HeldLease::isValid);
        }
    }

    @Test
    @Tag("wide")
    void theThreadsAreDaemonsThatEndByThemselvesAndComeBackWhenNeeded() throws InterruptedException {
        ThreadGroup group = new ThreadGroup("a test that closes nothing");
        for (int round = 0; round < 2; round++) {
            CompletableFuture<HeldLease> lease = new CompletableFuture<>();
            Thread test =
                    new Thread(group, () -> locks.named("dish").acquireAsync().thenAccept(lease::complete));
            test.start();
            test.join();

            Thread[] threads = new Thread[100];
            assertThat(Stream.of(threads).limit(group.enumerate(threads)))
                    .isNotEmpty()
                    .allMatch(Thread::isDaemon);

            lease.join().close();
            await().until(() -> group.activeCount() == 0);
        }
    }

    @Test
    @Tag("wide")
    void aLeaseIsRenewedAlthoughNothingElseHappens() {
        try (HeldLease lease = locks.named("dish").lease(ofSeconds(3)).acquire()) {
            await().during(ofMillis(3_500)).until(lease::isValid);
        }
    }

    @Test
    void thereIsNoServerToAskFor() {
        assertThatThrownBy(LockTestExtension.inMemory()::port).hasMessageContaining("new LockTestExtension()");
    }

    @Test
    void otherLocksGetNoFaultsInMemory() {
        Locks other = (Locks) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Locks.class}, (self, method, arguments) -> null);

        assertThatThrownBy(() -> LockTestExtension.inMemory(other)).hasMessageContaining("InMemoryLocks.create()");
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory://locks", "mem://locks", "in-memory://locks"})
    void noUrlSelectsTheStoreAlthoughTheKitIsOnTheClassPath(String url) {
        assertThatThrownBy(() -> RedisLocks.builder(URI.create(url)).build())
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void withoutTheEngineItSaysWhatToAddAndTheRestOfTheKitStillLoads() throws Exception {
        URL[] jars = Stream.of(InMemoryLocks.class, LockSettings.class, Extension.class)
                .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                .toArray(URL[]::new);
        try (URLClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
            Class<?> extension = loader.loadClass(LockTestExtension.class.getName());

            assertThat(extension.getConstructor().newInstance()).isNotNull();
            for (var factory : List.of(
                    loader.loadClass(InMemoryLocks.class.getName()).getMethod("create"),
                    extension.getMethod("inMemory"))) {
                assertThatThrownBy(() -> factory.invoke(null))
                        .cause()
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("dev.cdilock:lock-impl");
            }
        }
    }
}
