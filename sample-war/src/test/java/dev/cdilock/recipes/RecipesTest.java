package dev.cdilock.recipes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cdilock.LockInspector;
import dev.cdilock.LockLostException;
import dev.cdilock.recipes.Payments.Payment;
import dev.cdilock.sample.fixture.LocalDatabase;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.Specializes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.junit5.EnableWeld;
import org.jboss.weld.junit5.WeldInitiator;
import org.jboss.weld.junit5.WeldSetup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.JedisPool;

@EnableWeld
class RecipesTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @WeldSetup
    final WeldInitiator weld = WeldInitiator.of(new Weld()
            .addBeanClasses(Warehouse.class, Bank.class, InvoiceSender.class, RateCache.class, RateClient.class)
            .addBeanClasses(Payments.class, DailyBilling.class, Calendar.class, Days.class)
            .addBeanClasses(
                    Outside.class,
                    LocalDatabase.class,
                    LocalDatabase.Transactions.class,
                    LocalDatabase.NewTransactions.class));

    @Inject
    Outside outside;

    @Inject
    LockInspector inspector;

    @Test
    void theWarehouseReservesNoMoreThanItHas() {
        sql("insert into item (id, stock) values (1, 4)");
        Warehouse warehouse = bean(Warehouse.class);
        assertThat(warehouse.reserve(1, 1)).isTrue();

        assertThat(joined(atOnce(8, i -> warehouse.reserve(1, 1))))
                .filteredOn(reserved -> reserved)
                .hasSize(3);
    }

    @Test
    void transfersInOppositeDirectionsAllArrive() {
        sql("insert into account (id, cents) values (1, 100), (2, 100)");
        Bank bank = bean(Bank.class);

        joined(atOnce(10, i -> {
            bank.transfer(1 + i % 2, 2 - i % 2, i % 2 == 0 ? 3 : 1);
            return i;
        }));
        bank.transfer(1, 1, 5);

        assertThat(List.of(cents(1), cents(2))).containsExactly(90L, 110L);
    }

    @Test
    void aTransferBehindAFenceMovesNothing() {
        sql("insert into account (id, cents) values (1, 105), (2, 95)");
        bean(Bank.class).transfer(1, 2, 5);
        sql("update cdilock_fence set token = token + " + Sample.AN_HOUR_OF_TOKENS);

        assertThatThrownBy(() -> bean(Bank.class).transfer(1, 2, 5)).isInstanceOf(LockLostException.class);

        assertThat(List.of(cents(1), cents(2))).containsExactly(100L, 100L);
    }

    @Test
    void copiesOfAPaymentMoveItsMoneyOnceEvenIfRedisForgets() {
        sql("insert into account (id, cents) values (1, 100), (2, 100)");
        Payments payments = bean(Payments.class);

        joined(atOnce(8, i -> {
            payments.handle(new Payment("p" + i % 2, 1, 2, 5));
            return i;
        }));
        redis.restartRedis();
        payments.handle(new Payment("p0", 1, 2, 5));

        assertThat(List.of(cents(1), cents(2))).containsExactly(90L, 110L);
    }

    @Test
    void aPaymentThatFailedIsMadeWhenItComesAgain() {
        sql("insert into account (id, cents) values (1, 100)");
        Payment payment = new Payment("p", 1, 2, 5);
        assertThatThrownBy(() -> bean(Payments.class).handle(payment)).hasMessageContaining("no account 2");
        sql("insert into account (id, cents) values (2, 100)");

        bean(Payments.class).handle(payment);

        assertThat(List.of(cents(1), cents(2))).containsExactly(95L, 105L);
    }

    /** With no timer here, the failure is thrown. */
    @Test
    void aDailyJobIsRetriedUntilItWorksAndThenRestsUntilTheNextDay() {
        DailyBilling billing = bean(DailyBilling.class);
        LocalDate first = outside.today;
        outside.isBillingDown = true;
        assertThatThrownBy(billing::run).hasMessage("Billing is down");
        outside.isBillingDown = false;

        billing.run();
        billing.run();
        outside.today = first.plusDays(1);
        billing.run();

        assertThat(outside.billed).containsExactly(first, first.plusDays(1));
    }

    @Test
    void aFrequentJobThatFailedIsNotRetriedWithinItsMinHold() {
        outside.afterSend = () -> {
            throw new IllegalStateException("The mail is down");
        };
        assertThatThrownBy(bean(InvoiceSender.class)::run).hasMessage("The mail is down");

        bean(InvoiceSender.class).run();

        assertThat(outside.sent).containsExactly(1L);
    }

    @Test
    void aFrequentJobThatFiresAgainAtOnceIsSkipped() {
        bean(InvoiceSender.class).run();
        bean(InvoiceSender.class).run();

        assertThat(outside.sent).containsExactly(1L, 2L);
    }

    @Test
    void aFrequentJobSkipsAnOutageAndRunsAtItsNextFiring() {
        redis.takeRedisAway();
        bean(InvoiceSender.class).run();
        assertThat(outside.sent).isEmpty();

        redis.bringRedisBack();
        bean(InvoiceSender.class).run();
        assertThat(outside.sent).containsExactly(1L, 2L);
    }

    @Test
    void aFrequentJobStopsWhenItsLeaseIsLost() {
        outside.afterSend = () -> redis.loseLease("send-invoices");

        assertThatThrownBy(bean(InvoiceSender.class)::run).isInstanceOf(LockLostException.class);

        assertThat(outside.sent).containsExactly(1L);
    }

    @Test
    void manyMissesFetchOneRate() {
        RateCache cache = bean(RateCache.class);
        List<CompletableFuture<String>> calls = atOnce(8, i -> cache.rate("EUR"));
        await().atMost(Duration.ofSeconds(30)).until(() -> outside.fetches.get() > 0);

        outside.rate.complete("1.17");

        assertThat(joined(calls)).containsOnly("1.17");
        assertThat(outside.fetches).hasValue(1);
    }

    @Test
    void aFourthCallWaitsForAPermit() {
        RateClient client = bean(RateClient.class);
        List<CompletableFuture<String>> calls = atOnce(4, i -> client.fetch("EUR"));

        await().atMost(Duration.ofSeconds(30))
                .until(() -> outside.fetches.get() == 3
                        && inspector.find("rate-service").orElseThrow().waiters() == 1);
        outside.rate.complete("1.17");

        assertThat(joined(calls)).hasSize(4).containsOnly("1.17");
    }

    private <T> T bean(Class<T> type) {
        return weld.select(type).get();
    }

    private void sql(String update) {
        try (EntityManager database = bean(EntityManagerFactory.class).createEntityManager()) {
            database.getTransaction().begin();
            database.createNativeQuery(update).executeUpdate();
            database.getTransaction().commit();
        }
    }

    private long cents(long account) {
        try (EntityManager database = bean(EntityManagerFactory.class).createEntityManager()) {
            return database.find(Account.class, account).cents;
        }
    }

    private static <T> List<CompletableFuture<T>> atOnce(int count, IntFunction<T> call) {
        return IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> call.apply(i), task -> new Thread(task).start()))
                .toList();
    }

    private static <T> List<T> joined(List<CompletableFuture<T>> calls) {
        return calls.stream().map(CompletableFuture::join).toList();
    }

    @Specializes
    @ApplicationScoped
    public static class Days extends Calendar {
        @Inject
        Outside outside;

        @Override
        public LocalDate getToday() {
            return outside.today;
        }
    }

    /** What the recipes call. */
    @Singleton
    static class Outside implements Invoices, RateService {
        final List<Long> sent = new ArrayList<>();
        final AtomicInteger fetches = new AtomicInteger();
        final CompletableFuture<String> rate = new CompletableFuture<>();
        final List<LocalDate> billed = new ArrayList<>();
        Runnable afterSend = () -> {};
        LocalDate today = LocalDate.of(2030, 1, 31);
        boolean isBillingDown;

        @Override
        public void createFor(LocalDate day) {
            if (isBillingDown) {
                throw new IllegalStateException("Billing is down");
            }
            billed.add(day);
        }

        @Override
        public List<Long> unsent() {
            return List.of(1L, 2L);
        }

        @Override
        public void send(long invoiceId) {
            sent.add(invoiceId);
            afterSend.run();
        }

        @Override
        public String fetch(String currency) {
            fetches.incrementAndGet();
            return rate.join();
        }

        @Produces
        @Singleton
        static JedisPool pool() {
            return new JedisPool(redis.uri());
        }

        static void close(@Disposes JedisPool pool) {
            pool.close();
        }
    }
}
