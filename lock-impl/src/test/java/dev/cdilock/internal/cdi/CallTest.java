package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.Lease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockInspector;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.Locked;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each member of the annotation does to a call. */
class CallTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static final Callable<Object> MUST_NOT_RUN = () -> {
        throw new AssertionError("The body ran");
    };

    private static App app;
    private static Service service;

    @ApplicationScoped
    public static class Service {
        @Locked(value = "dish:{id}", maxWait = "0")
        public <T> T dish(Long id, Callable<T> body) throws Exception {
            return body.call();
        }

        @Locked({"account:{from}", "account:{to}"})
        public <T> T transfer(int from, List<Integer> to, Callable<T> body) throws Exception {
            return body.call();
        }

        @Locked(value = "job", skipIfBusy = true)
        public void job(Callable<?> body) throws Exception {
            body.call();
        }

        @Locked(value = "job", skipIfBusy = true)
        public Optional<Object> report(Callable<?> body) throws Exception {
            return Optional.of(body.call());
        }

        @Locked(value = "nightly", skipIfBusy = true, minHold = "1h")
        public Optional<String> nightly() {
            return Optional.of("ran");
        }

        @Locked(value = "bounded", maxHold = "500ms", interruptOnLoss = true)
        public <T> T bounded(Callable<T> body) throws Exception {
            return body.call();
        }

        @Locked(value = "long", lease = "1h")
        public <T> T longLease(Callable<T> body) throws Exception {
            return body.call();
        }

        @Locked(value = "menu", shared = true, maxWait = "0")
        public <T> T read(Callable<T> body) throws Exception {
            return body.call();
        }

        @Locked(value = "ovens", permits = 2, fair = true, maxWait = "0")
        public <T> T bake(Callable<T> body) throws Exception {
            return body.call();
        }

        @Locked(value = "burners", permits = 3, take = 2, maxWait = "0")
        public <T> T fry(Callable<T> body) throws Exception {
            return body.call();
        }
    }

    @BeforeAll
    static void start() {
        app = App.on(redis, Service.class, Heard.class);
        service = app.get(Service.class);
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @Test
    void theBodyRunsUnderTheLockWhichIsFreeAfterwards() throws Exception {
        assertThat(service.dish(1L, () -> app.holders("dish:1")))
                .extracting(LockInspector.Holder::method)
                .containsExactly("Service#dish");
        assertThat(app.held()).isEmpty();
        assertThatThrownBy(app.locks()::current).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aListenerBeanHearsEachCallOnceUnderItsTemplate() throws Exception {
        service.dish(2L, () -> null);
        assertThat(app.get(Heard.class).events())
                .filteredOn(event -> event.contains("dish:2"))
                .containsExactly("granted dish:{id} [dish:2]", "released [dish:2]");
    }

    @Test
    void aNestedCallReentersWithTheSameTokenAndLeavesTheLockHeld() throws Exception {
        Callable<Long> token = () -> app.locks().current().fencingToken();
        service.dish(1L, () -> {
            Lease outer = app.locks().current();
            assertThat(service.dish(1L, app.locks()::current)).isNotSameAs(outer);
            assertThat(service.dish(1L, token)).isEqualTo(outer.fencingToken());
            return assertThat(app.held()).containsExactly("dish:1");
        });
    }

    @Test
    void severalTemplatesAreTakenTogether() throws Exception {
        assertThat(service.transfer(2, List.of(3, 1, 2), app::held))
                .containsExactly("account:1", "account:2", "account:3");
    }

    @Test
    void aNullOrEmptyPartIsNamedAndTheBodyDoesNotRun() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> service.dish(null, MUST_NOT_RUN))
                .withMessageContainingAll("{id}", "#dish", "is null");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> service.transfer(1, List.of(), MUST_NOT_RUN))
                .withMessageContainingAll("{to}", "is empty");
        assertThat(app.held()).isEmpty();
    }

    @Test
    void aBusyLockKeepsTheBodyFromRunning() {
        redis.makeBusy("dish:1");
        assertThatThrownBy(() -> service.dish(1L, MUST_NOT_RUN)).isInstanceOf(LockBusyException.class);
    }

    static Stream<Throwable> failures() {
        return Stream.of(new IOException("checked"), new IllegalStateException("unchecked"), new LinkageError("error"));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void theBodysExceptionComesOutUnchangedAndTheLockIsFree(Throwable failure) {
        assertThatThrownBy(() -> service.dish(1L, () -> raise(failure)))
                .isSameAs(failure)
                .hasNoSuppressedExceptions();
        assertThat(app.held()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("failures")
    void theBodysExceptionComesOutUnchangedWhenTheReleaseFailsToo(Throwable failure) {
        assertThatThrownBy(() -> service.dish(3L, () -> {
                    redis.takeRedisAway();
                    return raise(failure);
                }))
                .isSameAs(failure)
                .hasNoSuppressedExceptions();
        awaitRedisBack();
    }

    @Test
    void aLossFailsTheCall() {
        assertThatThrownBy(() -> service.dish(1L, () -> lose("dish:1"))).isInstanceOf(LockLostException.class);
    }

    @Test
    void aLossGoesOnceUnderTheBodysOwnException() {
        IOException failure = new IOException();
        Throwable thrown = catchThrowable(() -> service.dish(
                1L,
                () -> service.dish(1L, () -> {
                    lose("dish:1");
                    throw failure;
                })));
        assertThat(thrown).isSameAs(failure);
        assertThat(thrown.getSuppressed()).singleElement().isInstanceOf(LockLostException.class);
    }

    @Test
    void skipIfBusyReturnsNormallyWithoutTheBody() throws Exception {
        assertThat(service.report(() -> "ran")).contains("ran");
        redis.makeBusy("job");
        service.job(MUST_NOT_RUN);
        assertThat(service.report(MUST_NOT_RUN)).isEmpty();
    }

    @Test
    void skipIfBusyDoesNotHideANestedLock() {
        redis.makeBusy("dish:1");
        assertThatThrownBy(() -> service.job(() -> service.dish(1L, MUST_NOT_RUN)))
                .isInstanceOf(LockBusyException.class);
    }

    @Test
    void skipIfBusyDoesNotHideAnOutage() {
        redis.takeRedisAway();
        assertThatThrownBy(() -> service.job(MUST_NOT_RUN)).isInstanceOf(LockUnavailableException.class);
        awaitRedisBack();
    }

    @Test
    void minHoldKeepsOutEvenTheSameNodeAfterTheMethodIsDone() {
        assertThat(service.nightly()).contains("ran");
        assertThat(service.nightly()).isEmpty();
    }

    @Test
    void maxHoldInterruptsTheBodyAndLeavesNoInterruptBehind() {
        Throwable thrown =
                catchThrowable(() -> service.bounded(() -> new CountDownLatch(1).await(1, TimeUnit.MINUTES)));
        assertThat(thrown).isInstanceOf(InterruptedException.class);
        assertThat(thrown.getSuppressed()).singleElement().isInstanceOf(LockLostException.class);

        assertThatThrownBy(() -> service.bounded(() -> {
                    while (!Thread.currentThread().isInterrupted()) {
                        LockSupport.park();
                    }
                    return null;
                }))
                .isInstanceOf(LockLostException.class);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void theLeaseIsTheAnnotations() throws Exception {
        assertThat(service.longLease(() -> app.holders("long").get(0).remaining()))
                .isGreaterThan(Duration.ofMinutes(50));
    }

    @Test
    void sharedAdmitsAnotherReaderAndNoWriter() throws Exception {
        try (HeldLease reader = app.locks()
                .named("menu")
                .shared()
                .acquireAsync()
                .toCompletableFuture()
                .get()) {
            service.read(() -> await().until(() -> app.holders("menu"), holders -> holders.size() == 2));
            assertThat(reader.isValid()).isTrue();
        }
        redis.makeBusy("menu");
        assertThatThrownBy(() -> service.read(MUST_NOT_RUN)).isInstanceOf(LockBusyException.class);
    }

    @Test
    void permitsAdmitThatManyHolders() throws Exception {
        Callable<HeldLease> permit = () -> app.locks()
                .named("ovens")
                .permits(2)
                .acquireAsync()
                .toCompletableFuture()
                .get();
        try (HeldLease first = permit.call()) {
            assertThat(service.bake(() -> app.holders("ovens"))).hasSize(2);
            try (HeldLease second = permit.call()) {
                assertThatThrownBy(() -> service.bake(MUST_NOT_RUN)).isInstanceOf(LockBusyException.class);
                assertThat(List.of(first, second)).allMatch(Lease::isValid);
            }
        }
    }

    @Test
    void takeHoldsThatManyPermitsOrIsBusy() throws Exception {
        Callable<HeldLease> permit = () -> app.locks()
                .named("burners")
                .permits(3)
                .acquireAsync()
                .toCompletableFuture()
                .get();
        try (HeldLease first = permit.call()) {
            assertThat(service.fry(() -> app.holders("burners"))).hasSize(3);
            try (HeldLease second = permit.call()) {
                assertThatThrownBy(() -> service.fry(MUST_NOT_RUN)).isInstanceOf(LockBusyException.class);
                assertThat(List.of(first, second)).allMatch(Lease::isValid);
            }
        }
    }

    private static void awaitRedisBack() {
        redis.bringRedisBack();
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptionsInstanceOf(LockUnavailableException.class)
                .until(() -> app.held().isEmpty() && service.dish(9L, () -> true));
    }

    private static Object lose(String name) {
        redis.loseLease(name);
        return "result";
    }

    private static Object raise(Throwable failure) throws Exception {
        if (failure instanceof Error error) {
            throw error;
        }
        throw (Exception) failure;
    }
}
