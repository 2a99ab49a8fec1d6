package dev.cdilock.internal.cdi.boot;

import java.lang.System.Logger.Level;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hears that Payara or GlassFish is about to stop the application. They send CDI's events when its EJBs and connections
 * have gone, and no body can finish. No standard event comes sooner, so this joins two of the server's own lists:
 *
 * <ul>
 *   <li>The listeners to {@code PREPARE_SHUTDOWN}, as the first, since another ends the timer of transactions.
 *   <li>The interceptors of deployments, since the events of an undeploy do not wait for their listeners.
 * </ul>
 */
final class GlassFishStop {
    private static final System.Logger LOG = System.getLogger(GlassFishStop.class.getName());

    private final Class<?> globals;
    private final ClassLoader application = Thread.currentThread().getContextClassLoader();
    private final List<Runnable> leaving = new ArrayList<>();

    private GlassFishStop(Class<?> globals) {
        this.globals = globals;
    }

    /** Call it on an application's thread. Returns what ends the watch. On any other server it does nothing. */
    static Runnable watch(Runnable beforeTheStop) {
        GlassFishStop stop;
        try {
            stop = new GlassFishStop(Class.forName("org.glassfish.internal.api.Globals"));
        } catch (ClassNotFoundException anotherServer) {
            return () -> {};
        }
        try {
            stop.listenToShutdown(beforeTheStop);
            stop.interceptUndeploy(beforeTheStop);
        } catch (ReflectiveOperationException | RuntimeException e) {
            LOG.log(
                    Level.WARNING,
                    "cdi-lock cannot make this version of Payara or GlassFish wait for locked methods before it stops"
                            + " the application, so they may fail then. Use a version that the library lists as tested.",
                    e);
        }
        return () -> stop.leaving.forEach(Runnable::run);
    }

    @SuppressWarnings("unchecked") // It is a synchronized list of listeners.
    private void listenToShutdown(Runnable action) throws ReflectiveOperationException {
        Object prepareShutdown =
                type("api.event.EventTypes").getField("PREPARE_SHUTDOWN").get(null);
        Object listener = implement(type("api.event.EventListener"), "event", arguments -> {
            if (prepareShutdown.equals(call(arguments[0], "type"))) {
                action.run();
            }
        });
        Object events = service("api.event.Events");
        List<Object> listeners = (List<Object>) field(events, "listeners").get(events);
        listeners.add(0, listener);
        leaving.add(() -> listeners.remove(listener));
    }

    private void interceptUndeploy(Runnable action) throws ReflectiveOperationException {
        Class<?> type = type("internal.deployment.ApplicationLifecycleInterceptor");
        Object interceptor = implement(type, "before", arguments -> {
            if (arguments[0].toString().equals("STOP") && isThisApplication(arguments[1])) {
                action.run();
            }
        });
        Object deployer = service("internal.deployment.Deployment");
        Field interceptors = field(deployer, "alcInterceptors");
        changeACopy(deployer, interceptors, all -> all.add(0, interceptor));
        leaving.add(() -> changeACopy(deployer, interceptors, all -> all.remove(interceptor)));
    }

    private boolean isThisApplication(Object context) throws ReflectiveOperationException {
        Object command = type("api.deployment.DeploymentContext")
                .getMethod("getCommandParameters", Class.class)
                .invoke(context, type("api.deployment.OpsParams"));
        Object registry = service("internal.data.ApplicationRegistry");
        Object info = registry.getClass().getMethod("get", String.class).invoke(registry, call(command, "name"));
        Object stopping = info == null ? null : call(info, "getAppClassLoader");
        return Stream.iterate(application, Objects::nonNull, ClassLoader::getParent)
                .anyMatch(loader -> loader.equals(stopping));
    }

    /** The server walks the list with no lock. The monitor is one that all applications share. */
    private void changeACopy(Object owner, Field list, Consumer<List<Object>> change) {
        synchronized (list.getDeclaringClass()) {
            try {
                List<Object> copy = new ArrayList<>((Collection<?>) list.get(owner));
                change.accept(copy);
                list.set(owner, copy);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    /** The result throws nothing, since that would end the stop of any application. */
    private Object implement(Class<?> type, String methodName, Reaction reaction) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
                return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(this);
            }
            try {
                if (method.getName().equals(methodName)) {
                    reaction.to(arguments);
                }
            } catch (ReflectiveOperationException | RuntimeException e) {
                LOG.log(Level.WARNING, "cdi-lock could not wait for locked methods before a stop", e);
            }
            return null;
        });
    }

    private Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName("org.glassfish." + name);
    }

    private Object service(String name) throws ReflectiveOperationException {
        return globals.getMethod("get", Class.class).invoke(null, type(name));
    }

    private static @Nullable Object call(Object target, String method) throws ReflectiveOperationException {
        return target.getClass().getMethod(method).invoke(target);
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private interface Reaction {
        void to(Object[] arguments) throws ReflectiveOperationException;
    }
}
