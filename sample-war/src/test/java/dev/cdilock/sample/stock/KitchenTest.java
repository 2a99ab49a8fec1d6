package dev.cdilock.sample.stock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cdilock.HeldLease;
import dev.cdilock.LockBusyException;
import dev.cdilock.LockSettings;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.sample.fixture.LocalDatabase;
import dev.cdilock.sample.fixture.Sample;
import dev.cdilock.testkit.LockTestExtension;
import dev.cdilock.testkit.Trap;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManagerFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.junit5.EnableWeld;
import org.jboss.weld.junit5.WeldInitiator;
import org.jboss.weld.junit5.WeldSetup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.JedisPool;

/** The sample's beans in Weld, with no server. The test kit supplies Redis and its faults. */
@EnableWeld
class KitchenTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @WeldSetup
    final WeldInitiator weld = WeldInitiator.of(new Weld()
            .addBeanClasses(Kitchen.class, Ledger.class, StockCache.class, TestRedis.class)
            .addBeanClasses(
                    LocalDatabase.class, LocalDatabase.Transactions.class, LocalDatabase.NewTransactions.class));

    @Inject
    Kitchen kitchen;

    @Inject
    StockCache cache;

    @BeforeEach
    void stockTwoDishes() {
        kitchen.put(1, "Soup", 10);
        kitchen.put(2, "Rice", 10);
    }

    @Test
    void aBusyDishIsNotSoldButItsCachedStockAndOtherDishesAre() {
        redis.makeBusy("dish:1");

        assertThatThrownBy(() -> kitchen.order(1, 1)).isInstanceOf(LockBusyException.class);
        assertThat(cache.find(1)).hasValue(new Stock(1, 10, "cache"));
        assertThat(kitchen.order(2, 1).remaining()).isEqualTo(9);
    }

    @Test
    void aBasketWithOneBusyDishSellsNothingAndKeepsNoLock() {
        HeldLease busy = redis.makeBusy("dish:2");
        Basket basket = new Basket(List.of(new Basket.Line(1, 1), new Basket.Line(2, 1)));

        assertThatThrownBy(() -> kitchen.order(basket)).isInstanceOf(LockBusyException.class);

        redis.makeBusy("dish:1").close();
        busy.close();
        assertThat(kitchen.order(basket)).map(SoldLine::remaining).containsExactly(9, 9);
    }

    @Test
    void nothingIsSoldWhileRedisIsAway() {
        redis.takeRedisAway();

        assertThatThrownBy(() -> kitchen.order(1, 1)).isInstanceOf(LockUnavailableException.class);

        assertThat(weld.select(EntityManagerFactory.class)
                        .get()
                        .createEntityManager()
                        .find(Dish.class, 1L)
                        .stock)
                .isEqualTo(10);
    }

    @Test
    void theCacheOutlivesAPoolFullOfDeadConnections() {
        weld.select(JedisPool.class).get().addObjects(3);

        redis.proxy().cut();

        assertThat(cache.find(1)).hasValue(new Stock(1, 10, "cache"));
    }

    @Test
    void aLoaderThatLostItsLeaseCannotOverwriteItsSuccessor() {
        cache.evict(1);
        Trap store = redis.proxy().holdRequest(Sample.storeOf(1));
        CompletableFuture<Stock> stalled = CompletableFuture.supplyAsync(() -> kitchen.fill(1));
        store.awaitRequest();
        redis.loseLease("dish:1");

        kitchen.order(1, 3);
        store.release();
        store.awaitReply();

        assertThat(cache.find(1)).hasValue(new Stock(1, 7, "cache"));
        await().until(stalled::isDone);
    }

    @Test
    void theCacheTellsApartTokensThatLuaWouldRoundToOneNumber() {
        long token = 1L << 62;

        cache.store(3, 7, token + 1);
        cache.store(3, 8, token);
        cache.store(3, 9, 9);

        assertThat(cache.find(3)).hasValue(new Stock(3, 7, "cache"));
    }

    @Test
    void anAbsenceIsCachedUnlessALaterHolderHasWrittenTheDish() {
        cache.drop(3, 20);

        cache.storeAbsence(3, 10);
        assertThat(cache.find(3)).isEmpty();

        cache.storeAbsence(3, 30);
        assertThatThrownBy(() -> cache.find(3)).isInstanceOf(UnknownDishException.class);
    }

    @Dependent
    static class TestRedis {
        @Produces
        @Singleton
        JedisPool pool() {
            return new JedisPool(redis.uri());
        }

        void close(@Disposes JedisPool pool) {
            pool.close();
        }

        @Produces
        LockSettings settings() {
            return LockSettings.defaults().withMaxWait(Duration.ofMillis(500)).withGrace(Duration.ofSeconds(3));
        }
    }
}
