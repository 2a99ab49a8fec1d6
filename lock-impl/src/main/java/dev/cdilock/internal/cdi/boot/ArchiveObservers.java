package dev.cdilock.internal.cdi.boot;

import jakarta.enterprise.event.Shutdown;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import java.security.CodeSource;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the end of the application's start and the beginning of its stop. Weld sends {@code Startup} and {@code Shutdown}
 * to each module on its own. On Payara the library's starts before the WAR has its JNDI names, and stops after the WAR's
 * observers have run. So each archive gets observers of its own.
 */
public final class ArchiveObservers {
    /** One bean class of each. */
    private final Map<String, Class<?>> archives = new ConcurrentHashMap<>();

    public void offer(Class<?> beanClass) {
        CodeSource source = beanClass.getProtectionDomain().getCodeSource();
        String place = source == null ? "" : String.valueOf(source.getLocation());
        // Some class loaders give the class's own file as its source.
        archives.putIfAbsent(place.replace(beanClass.getName().replace('.', '/') + ".class", ""), beanClass);
    }

    public void atTheEndOfTheStart(AfterBeanDiscovery event, Runnable action) {
        Set<String> starting = ConcurrentHashMap.newKeySet();
        starting.addAll(archives.keySet());
        archives.forEach((archive, beanClass) -> event.<Startup>addObserverMethod()
                .beanClass(beanClass)
                .observedType(Startup.class)
                .priority(Integer.MAX_VALUE)
                .notifyWith(startup -> {
                    if (starting.remove(archive) && starting.isEmpty()) {
                        action.run();
                    }
                }));
    }

    /** The action runs once for each archive. Weld subtracts priorities, so a lower one could overflow and come last. */
    public void atTheBeginningOfTheStop(AfterBeanDiscovery event, Runnable action) {
        archives.values()
                .forEach(beanClass -> event.<Shutdown>addObserverMethod()
                        .beanClass(beanClass)
                        .observedType(Shutdown.class)
                        .priority(0)
                        .notifyWith(shutdown -> action.run()));
    }
}
