package dev.cdilock.testkit;

import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.CDI;

/** Looks beans up in the running container. It is a class of its own so that only those who use it need CDI. */
final class CdiBeans {
    private static final String ADVICE = ": start a CDI container with the lock's extension in it,"
            + " or call LockTestExtension.use(locks, inspector). For InMemoryLocks, use LockTestExtension.inMemory(locks).";

    private CdiBeans() {}

    static <T> T find(Class<T> type) {
        Instance<T> beans;
        try {
            beans = CDI.current().select(type);
        } catch (IllegalStateException e) {
            throw new IllegalStateException("No CDI container is running" + ADVICE, e);
        }
        if (beans.isUnsatisfied()) {
            throw new IllegalStateException("There is no " + type.getSimpleName() + " bean" + ADVICE);
        }
        return beans.get();
    }
}
