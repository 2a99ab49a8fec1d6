package dev.cdilock.internal.cdi.plan;

import dev.cdilock.internal.name.DeclaredType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The supertypes of a bean class and all their methods, and which of those a call really runs. */
final class Hierarchy {
    private final DeclaredType bean;

    /** The class and its superclasses, nearest first, then their interfaces. */
    private final Set<Class<?>> types = new LinkedHashSet<>();

    private final List<Method> methods;

    Hierarchy(Class<?> beanClass) {
        bean = DeclaredType.of(beanClass);
        for (Class<?> type = beanClass; type != null && type != Object.class; type = type.getSuperclass()) {
            types.add(type);
        }
        new ArrayList<>(types).forEach(this::addInterfaces);
        methods = types.stream()
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> !method.isSynthetic())
                .toList();
    }

    Set<Class<?>> types() {
        return types;
    }

    /** Returns every method that is written in the source, overridden or not. */
    List<Method> methods() {
        return methods;
    }

    /** Returns the method whose body runs when the given one, which may be a bridge or overridden, is called. */
    Method implementation(Method called) {
        Method best = called.isBridge() ? bridged(called) : called;
        for (Method candidate : methods) {
            if (overrides(candidate, best)) {
                best = candidate;
            }
        }
        return best;
    }

    /** Returns the declarations that a method overrides or implements in this class. */
    List<Method> overriddenBy(Method method) {
        return methods.stream().filter(upper -> overrides(method, upper)).toList();
    }

    /** Returns the bridges in subclasses that call the method as on {@code super}, and so pass no override of it. */
    List<Method> bridgesDownFrom(Method method) {
        return types.stream()
                .filter(type -> !type.isInterface()
                        && type != method.getDeclaringClass()
                        && method.getDeclaringClass().isAssignableFrom(type))
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(bridge -> bridge.isBridge()
                        && bridge.getName().equals(method.getName())
                        && implementation(bridge).equals(method))
                .toList();
    }

    /** A bridge has the erased parameters of the declaration that it implements. */
    private Method bridged(Method bridge) {
        return methods.stream()
                .filter(method -> method.getName().equals(bridge.getName())
                        && Arrays.equals(method.getParameterTypes(), bridge.getParameterTypes()))
                .findFirst()
                .orElse(bridge);
    }

    private boolean overrides(Method lower, Method upper) {
        Class<?> below = lower.getDeclaringClass();
        Class<?> above = upper.getDeclaringClass();
        return below != above
                && lower.getName().equals(upper.getName())
                && (above.isAssignableFrom(below) || (above.isInterface() && !below.isInterface()))
                && isVirtual(lower)
                && isVirtual(upper)
                && ((upper.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                        || above.getPackageName().equals(below.getPackageName()))
                && (Arrays.equals(lower.getParameterTypes(), upper.getParameterTypes())
                        || parameters(lower).equals(parameters(upper)));
    }

    static boolean isVirtual(Method method) {
        return (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0;
    }

    private List<Class<?>> parameters(Method method) {
        return Arrays.stream(method.getGenericParameterTypes())
                .<Class<?>>map(type -> bean.resolve(type).raw())
                .toList();
    }

    private void addInterfaces(Class<?> type) {
        for (Class<?> implemented : type.getInterfaces()) {
            if (types.add(implemented)) {
                addInterfaces(implemented);
            }
        }
    }
}
