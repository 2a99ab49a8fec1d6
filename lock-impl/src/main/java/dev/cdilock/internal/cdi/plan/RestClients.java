package dev.cdilock.internal.cdi.plan;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.stream.Stream;

/** Recognises a MicroProfile Rest Client, whose calls are intercepted as its interface is annotated. */
final class RestClients {
    /**
     * Begins the names of a client whose interface the application also implements. That implementation takes the lock
     * itself, and would wait in vain for a client that holds it.
     */
    static final String PREFIX = "client:";

    private RestClients() {}

    /** The target is a proxy, a class that Quarkus generates, or an object of the client's own. */
    static boolean isCallOfOne(Class<?> targetClass, Method method) {
        return Proxy.isProxyClass(targetClass)
                || isGenerated(targetClass)
                || (method.getDeclaringClass().isInterface()
                        && !method.getDeclaringClass().isAssignableFrom(targetClass));
    }

    /** Quarkus copies the interface's annotations to its class. */
    static Class<?> annotatedType(Class<?> targetClass, Method method) {
        return Stream.of(targetClass.getInterfaces())
                .filter(each -> Proxy.isProxyClass(targetClass)
                        && method.getDeclaringClass().isAssignableFrom(each))
                .findFirst()
                .orElse(method.getDeclaringClass());
    }

    /** Tells whether a bean class implements the interface that has the called method. */
    static boolean serves(Class<?> bean, Class<?> api, Method called) {
        return api.isAssignableFrom(bean)
                && Stream.of(api.getMethods()).anyMatch(each -> each.getName().equals(called.getName()));
    }

    static boolean isGenerated(Class<?> type) {
        return type.getName().contains("$$CDIWrapper");
    }
}
