package dev.cdilock.internal.cdi.boot;

import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import java.security.CodeSource;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the end of the application's start. Weld sends {@code Startup} to each module on its own, and on Payara the
 * library's comes before the WAR has started or has its JNDI names. So there is one last observer in each archive.
 */
public final class EndOfStart {
    /** One bean class of each. */
    private final Map<String, Class<?>> archives = new ConcurrentHashMap<>();

    public void offer(Class<?> beanClass) {
        CodeSource source = beanClass.getProtectionDomain().getCodeSource();
        String place = source == null ? "" : String.valueOf(source.getLocation());
        // Some class loaders give the class's own file as its source.
        archives.putIfAbsent(place.replace(beanClass.getName().replace('.', '/') + ".class", ""), beanClass);
    }

    public void thenRun(AfterBeanDiscovery event, Runnable action) {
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
        archives.clear();
    }
}
