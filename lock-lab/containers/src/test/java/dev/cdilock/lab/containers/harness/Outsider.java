package dev.cdilock.lab.containers.harness;

import dev.cdilock.HeldLease;
import dev.cdilock.LockInspector;
import dev.cdilock.LockSettings;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.testkit.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The test's own lock node, which competes with the servers and looks at what they hold. */
public final class Outsider implements AutoCloseable {
    public static final String NAME = "outsider-node";

    private final RedisLocks locks;

    public Outsider(RedisServer redis) {
        LockSettings settings = LockSettings.defaults().withNodeName(NAME).withGrace(Duration.ofSeconds(20));
        this.locks = RedisLocks.builder(redis.uri()).settings(settings).build();
    }

    public HeldLease hold(String name) {
        return locks.named(name).acquire();
    }

    public boolean isKeptOutOf(String name) {
        Optional<HeldLease> lease = locks.named(name).tryAcquire();
        lease.ifPresent(HeldLease::close);
        return lease.isEmpty();
    }

    /** Waits for less than a lease, so that a lock which is left to expire does not pass for a released one. */
    public void awaitReleased(String name) {
        Patience.await(name + " is released").atMost(Duration.ofSeconds(6)).until(() -> !isKeptOutOf(name));
    }

    public List<LockInspector.Holder> holders(String name) {
        return locks.inspector().find(name).map(LockInspector.LockInfo::holders).orElse(List.of());
    }

    public boolean isAwaited(String name) {
        return locks.inspector().find(name).filter(lock -> lock.waiters() > 0).isPresent();
    }

    /** Takes the lock from its holder, who is told. */
    public void takeAway(String name) {
        List<LockInspector.Holder> holders = holders(name);
        if (holders.size() != 1
                || !locks.inspector().forceRelease(name, holders.get(0).token())) {
            throw new AssertionError(name + " should have one holder, and has " + holders);
        }
    }

    @Override
    public void close() {
        locks.close();
    }
}
