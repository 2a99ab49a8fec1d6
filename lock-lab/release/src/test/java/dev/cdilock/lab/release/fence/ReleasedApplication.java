package dev.cdilock.lab.release.fence;

import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.JtaConnections;
import dev.cdilock.lab.release.Release;
import dev.cdilock.lab.support.ClassPath;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.Stream;

/** Loads {@link WeldCashier} on the release's jars. As a server would, the test lends it Weld, JTA and the drivers. */
final class ReleasedApplication extends URLClassLoader {
    private static final List<Class<?>> SHARED =
            List.of(Cashier.class, Cashier.Guard.class, Action.class, JtaConnections.class);

    ReleasedApplication() throws MalformedURLException {
        super(new URL[0], ReleasedApplication.class.getClassLoader());
        for (Path entry : Stream.concat(
                        Release.build().libraries().stream(), Stream.of(ClassPath.locationOf(Cashier.class)))
                .toList()) {
            addURL(entry.toUri().toURL());
        }
    }

    Cashier start(URI redis, String jdbcUrl) throws ReflectiveOperationException {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(this);
        try {
            return (Cashier) loadClass(WeldCashier.class.getName())
                    .getMethod("start", URI.class, String.class)
                    .invoke(null, redis, jdbcUrl);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("dev.cdilock.")
                || SHARED.stream().anyMatch(type -> type.getName().equals(name))) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    /** The scripts must be the release's too. */
    @Override
    public URL getResource(String name) {
        return name.startsWith("dev/cdilock/") ? findResource(name) : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return name.endsWith(".spi.Extension") ? findResources(name) : super.getResources(name);
    }
}
