package dev.cdilock.sample.demo;

import dev.cdilock.LockInspector;
import dev.cdilock.LockLostException;
import dev.cdilock.LockRequest;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import dev.cdilock.sample.stock.Dish;
import dev.cdilock.sample.stock.Menu;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Orders that take a dish's lock, and in one transaction read its stock, meet a fault, and write. They never
 * look at their lease, so only the library stands between them and a portion that is sold twice.
 */
@ApplicationScoped
public class Faults {
    private static final Duration STALLED_LEASE = Duration.ofSeconds(2);
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    @Inject
    Locks locks;

    @Inject
    LockInspector inspector;

    @Inject
    Menu menu;

    @Inject
    UnlockedKitchen kitchen;

    @Inject
    Launcher launcher;

    /**
     * How an order went.
     *
     * @param token a string, because JavaScript would round it
     * @param outcome {@code "sold"}, {@code "soldOut"}, or {@code "refused"} if the lease was lost
     */
    public record Attempt(String token, String outcome) {}

    /** Hangs until a rival has sold. The node would renew a hung thread's lease for ever, hence {@code maxHold}. */
    public Attempt stall(long dishId) throws Exception {
        return order(lockOf(dishId).maxHold(STALLED_LEASE), dishId, () -> {
            TimeUnit.MILLISECONDS.sleep(STALLED_LEASE.toMillis());
            awaitForAWhile(() -> menu.entry(dishId).sold() > 0);
            TimeUnit.SECONDS.sleep(1); // Long enough to see on the timeline.
        });
    }

    /** Restarts Redis once a rival waits. Restarts take turns, since recovery covers one loss at a time. */
    @Locked(value = "demo:restart", maxWait = "30s", guardsDatabase = false)
    public Attempt restartRedis(long dishId) throws Exception {
        return order(lockOf(dishId), dishId, () -> {
            awaitForAWhile(() -> inspector
                    .find(Dish.lockName(dishId))
                    .filter(lock -> lock.waiters() > 0)
                    .isPresent());
            launcher.restartRedis();
            TimeUnit.SECONDS.sleep(3); // Past the recovery window, after which a forgotten holder would be overtaken.
        });
    }

    public Attempt rival(long dishId) throws Exception {
        return order(lockOf(dishId), dishId, () -> {});
    }

    private LockRequest lockOf(long dishId) {
        return locks.named(Dish.lockName(dishId)).maxWait(PATIENCE);
    }

    private Attempt order(LockRequest lock, long dishId, Fault fault) throws Exception {
        StringBuilder token = new StringBuilder();
        try {
            String outcome = lock.call(lease -> {
                token.append(lease.fencingToken());
                return kitchen.orderThrough(fault, dishId) ? "sold" : "soldOut";
            });
            return new Attempt(token.toString(), outcome);
        } catch (LockLostException e) {
            return new Attempt(token.toString(), "refused");
        }
    }

    private static void awaitForAWhile(BooleanSupplier condition) throws InterruptedException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean() && Instant.now().isBefore(deadline)) {
            TimeUnit.MILLISECONDS.sleep(50);
        }
    }

    interface Fault {
        void happen() throws Exception;
    }
}
