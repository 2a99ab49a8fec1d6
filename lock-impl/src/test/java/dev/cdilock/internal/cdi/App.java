package dev.cdilock.internal.cdi;

import dev.cdilock.LockInspector;
import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.internal.cdi.boot.DeploymentSource;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An application in whichever CDI container is on the class path. It uses the standard SE API and nothing else. */
public final class App implements AutoCloseable {
    /** The container that the build has put on the class path for this run. */
    static final String CONTAINER = System.getProperty("expected.container", "Weld 5");

    private final SeContainer container;

    private App(SeContainer container) {
        this.container = container;
    }

    /** Starts the beans on the test's Redis, and points the test kit at their node. */
    public static App on(LockTestExtension redis, Class<?>... beans) {
        App app = start(redis.settings(), beans);
        redis.use(app.locks(), app.get(LockInspector.class));
        return app;
    }

    /** Starts the beans and extensions, with a settings bean if one is given. */
    static App start(@Nullable LockSettings settings, Class<?>... classes) {
        SeContainerInitializer initializer = SeContainerInitializer.newInstance()
                .disableDiscovery()
                .addBeanClasses(Nothing.class)
                .addExtensions(new SettingsBean(settings));
        addExtension(initializer, LockExtension.class);
        for (Class<?> type : classes) {
            if (Extension.class.isAssignableFrom(type)) {
                addExtension(initializer, type.asSubclass(Extension.class));
            } else {
                initializer.addBeanClasses(type);
            }
        }
        return new App(initializer.initialize());
    }

    /** Returns all that a failed deployment says, causes included. */
    public static String failure(@Nullable LockSettings settings, Class<?>... beans) {
        // OpenWebBeans keeps a failed container under its class loader, where it would block the next.
        Thread thread = Thread.currentThread();
        ClassLoader loader = thread.getContextClassLoader();
        thread.setContextClassLoader(new ClassLoader(loader) {});
        try {
            start(settings, beans).close();
        } catch (RuntimeException e) {
            StringWriter text = new StringWriter();
            e.printStackTrace(new PrintWriter(text));
            return text.toString();
        } finally {
            thread.setContextClassLoader(loader);
        }
        throw new AssertionError("The deployment did not fail");
    }

    /** Returns the lines of a failed deployment's list of what is wrong with its {@code @Locked} methods. */
    static List<String> problems(LockSettings settings, Class<?>... beans) {
        String failure = failure(settings, beans);
        if (!failure.contains("@Locked cannot work as written")) {
            throw new AssertionError(failure);
        }
        return failure.lines()
                .filter(line -> line.startsWith("  - "))
                .distinct()
                .toList();
    }

    public <T> T get(Class<T> type) {
        return container.select(type).get();
    }

    public Locks locks() {
        return get(Locks.class);
    }

    /** Asks Redis who holds the name. */
    List<LockInspector.Holder> holders(String name) {
        return get(LockInspector.class)
                .find(name)
                .map(LockInspector.LockInfo::holders)
                .orElse(List.of());
    }

    int waiters() {
        return get(DeploymentSource.class).deployment().node().engine().census().waiters();
    }

    boolean holds(String name) {
        return !holders(name).isEmpty();
    }

    /** Asks Redis for all names that are held. */
    public List<String> held() {
        return get(LockInspector.class).list("", 1_000).locks().stream()
                .filter(lock -> !lock.holders().isEmpty())
                .map(LockInspector.LockInfo::name)
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        container.close();
    }

    @SuppressWarnings("unchecked") // The standard API takes a generic array.
    private static void addExtension(SeContainerInitializer initializer, Class<? extends Extension> type) {
        initializer.addExtensions(type);
    }

    /** Weld does not start with no bean at all. */
    static class Nothing {}

    public static class SettingsBean implements Extension {
        private final @Nullable LockSettings settings;

        public SettingsBean() {
            this(null);
        }

        SettingsBean(@Nullable LockSettings settings) {
            this.settings = settings;
        }

        void add(@Observes AfterBeanDiscovery event) {
            if (settings != null) {
                event.addBean().types(LockSettings.class, Object.class).createWith(context -> settings);
            }
        }
    }
}
