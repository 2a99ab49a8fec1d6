package dev.cdilock.testkit;

import jakarta.enterprise.inject.spi.Extension;
import java.util.ServiceLoader;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.junit5.WeldInitiator;

/**
 * Sets up {@code weld-junit5} so that {@code @Locked} really locks, on a test's own Redis or
 * {@linkplain LockTestExtension#inMemory() in memory}.
 *
 * <pre>{@code
 * @WeldSetup
 * final WeldInitiator weld = LockedWeld.of(redis, Kitchen.class);
 * }</pre>
 */
public final class LockedWeld {
    private static final String LOCK_EXTENSION = "dev.cdilock.internal.cdi.LockExtension";

    private LockedWeld() {}

    /**
     * Like {@code WeldInitiator.of}, with the lock's extension. Unless the beans produce {@code LockSettings}, they get
     * {@link LockTestExtension#settings}.
     *
     * @throws IllegalStateException if {@code lock-impl} is not on the class path
     */
    public static WeldInitiator of(LockTestExtension redis, Class<?>... beanClasses) {
        return from(redis, beanClasses).build();
    }

    /** Like {@link #of}, for a test that also activates scopes or adds mock beans. */
    public static WeldInitiator.Builder from(LockTestExtension redis, Class<?>... beanClasses) {
        Weld weld = WeldInitiator.createWeld()
                .addExtension(lockExtension())
                .addExtension(new DefaultSettings(redis::settings))
                .addBeanClasses(beanClasses);
        MemoryStandIn memory = redis.memory();
        if (memory != null) {
            weld.addExtension(new StoreInMemory(memory));
        }
        return WeldInitiator.from(weld);
    }

    private static Extension lockExtension() {
        return ServiceLoader.load(Extension.class).stream()
                .filter(provider -> provider.type().getName().equals(LOCK_EXTENSION))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "LockedWeld needs dev.cdilock:lock-impl on the test's class path: add that dependency"))
                .get();
    }
}
