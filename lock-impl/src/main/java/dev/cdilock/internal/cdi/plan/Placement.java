package dev.cdilock.internal.cdi.plan;

import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.ObservesAsync;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the methods of a bean class that run under a lock, and notes each {@code @Locked} that CDI would ignore. */
final class Placement {
    private static final Set<String> CALLED_BY_CONTAINER = Set.of(
            "jakarta.annotation.PostConstruct",
            "jakarta.annotation.PreDestroy",
            "jakarta.ejb.PostActivate",
            "jakarta.ejb.PrePassivate",
            "jakarta.ejb.AfterBegin",
            "jakarta.ejb.BeforeCompletion",
            "jakarta.ejb.AfterCompletion",
            "jakarta.inject.Inject",
            "jakarta.interceptor.AroundConstruct",
            "jakarta.interceptor.AroundInvoke",
            "jakarta.interceptor.AroundTimeout");
    private static final Set<String> TIMERS =
            Set.of("jakarta.ejb.Schedule", "jakarta.ejb.Schedules", "jakarta.ejb.Timeout");
    private static final Set<String> MARK = Set.of(InheritsLock.class.getName());

    private final BeanClass bean;
    private final Findings findings;
    private final boolean interceptor;

    Placement(BeanClass bean, Findings findings) {
        this.bean = bean;
        this.findings = findings;
        interceptor = bean.classHas("jakarta.interceptor.Interceptor");
    }

    List<Method> lockedMethods() {
        List<Method> locked = new ArrayList<>();
        for (Method method : implementations()) {
            List<LockSource> sources = bean.sources().of(method);
            boolean annotated = sources.stream().anyMatch(source -> !source.onType());
            // On an interceptor class, @Locked says what it intercepts.
            if (annotated ? checkAnnotated(method) : !sources.isEmpty() && !interceptor && checkCovered(method)) {
                locked.add(method);
            }
        }
        return locked;
    }

    /** Returns the locked methods on which, and on whose class, a container sees no {@code @Locked}, with their bridges. */
    List<Method> inheritingMethods() {
        return lockedMethods().stream()
                .filter(this::showsNoLock)
                .flatMap(method -> Stream.concat(Stream.of(method), bean.hierarchy().bridgesDownFrom(method).stream()))
                .toList();
    }

    /** Checks that the container sees each locked method, and was told of each inherited lock and of no other. */
    void checkMarks(List<Method> locked) {
        for (Method method : implementations()) {
            if (locked.contains(method) && !isSeen(method)) {
                findings.problem(
                        method,
                        "not every call of it is sure to be intercepted while %s only inherits it; override it there"
                                .formatted(bean.javaClass().getName()));
            } else if (showsNoLock(method) && locked.contains(method) != bean.methodHasAny(method, MARK)) {
                findings.problem(
                        method,
                        locked.contains(method)
                                ? "the container does not let it inherit the lock of %s; give %s a scope such as @RequestScoped, or declare the method there with a @Locked of its own"
                                        .formatted(
                                                bean.source(method).describe(),
                                                bean.javaClass().getName())
                                : "another class inherits it with a lock, and %s with none; override it in that other class"
                                        .formatted(bean.javaClass().getName()));
            }
        }
    }

    /** Returns the methods and the constructor that the container or other classes call. */
    List<Executable> entries() {
        List<Executable> entries = new ArrayList<>();
        for (Method method : implementations()) {
            boolean offered = Hierarchy.isVirtual(method) && !isTheJdks(method);
            if (offered || (!Modifier.isStatic(method.getModifiers()) && isCalledByContainer(method))) {
                entries.add(method);
            }
        }
        Stream.of(bean.javaClass().getDeclaredConstructors())
                .filter(made -> made.isAnnotationPresent(Inject.class) || made.getParameterCount() == 0)
                .max(Comparator.comparing(Executable::getParameterCount))
                .ifPresent(entries::add);
        return entries;
    }

    private boolean isCalledByContainer(Method method) {
        return bean.methodHasAny(method, CALLED_BY_CONTAINER)
                || bean.methodHasAny(method, TIMERS)
                || method.isAnnotationPresent(Produces.class)
                || Stream.of(method.getParameterAnnotations())
                        .flatMap(Stream::of)
                        .anyMatch(each ->
                                each instanceof Observes || each instanceof ObservesAsync || each instanceof Disposes);
    }

    private List<Method> implementations() {
        Hierarchy hierarchy = bean.hierarchy();
        return hierarchy.methods().stream()
                .filter(method -> !Modifier.isAbstract(method.getModifiers())
                        && hierarchy.implementation(method).equals(method))
                .toList();
    }

    /**
     * OpenWebBeans sees neither default methods nor bridges, and Payara no default method of an EJB. A bridge that only
     * makes a method public is harmless.
     */
    private boolean isSeen(Method method) {
        Set<Method> seen = bean.annotated().methods().keySet();
        if (method.isDefault()) {
            return isTheJdks(method)
                    || (seen.contains(method)
                            && BeanClass.SESSION_BEANS.stream().noneMatch(bean::classHas));
        }
        return bean.hierarchy().bridgesDownFrom(method).stream()
                .allMatch(bridge -> seen.contains(bridge)
                        || (bridge.getReturnType() == method.getReturnType()
                                && Arrays.equals(bridge.getParameterTypes(), method.getParameterTypes())));
    }

    /** Such as {@code Function.andThen}, which is not the bean's own code. */
    private static boolean isTheJdks(Method method) {
        return method.isDefault() && method.getDeclaringClass().getName().startsWith("java.");
    }

    private boolean showsNoLock(Method method) {
        return bean.sources().classBindings().isEmpty()
                && bean.sources().ownBindings(method).isEmpty();
    }

    /** Checks a method that has a {@code @Locked}, or overrides one that has. It always counts as locked. */
    private boolean checkAnnotated(Method method) {
        if (!Hierarchy.isVirtual(method)) {
            String modifier = Modifier.isStatic(method.getModifiers()) ? "static" : "private";
            findings.problem(
                    method,
                    "CDI does not intercept a %s method; remove \"%s\" and call it from another bean"
                            .formatted(modifier, modifier));
        } else if (bean.methodHasAny(method, CALLED_BY_CONTAINER)) {
            findings.problem(
                    method,
                    "CDI does not intercept lifecycle callbacks, initializers or interceptor methods;"
                            + " call a @Locked method of another bean from it, or use Locks");
        }
        checkInterceptable(method);
        return true;
    }

    /** Checks a method of a class or interface that is {@code @Locked}, and tells whether that lock covers it. */
    private boolean checkCovered(Method method) {
        if (Modifier.isPrivate(method.getModifiers()) && bean.methodHasAny(method, TIMERS)) {
            findings.problem(method, "CDI does not intercept a private timer method; remove \"private\"");
        }
        boolean covered = Hierarchy.isVirtual(method) && !bean.methodHasAny(method, CALLED_BY_CONTAINER);
        if (covered) {
            checkInterceptable(method);
        }
        return covered;
    }

    private void checkInterceptable(Method method) {
        if (Modifier.isFinal(method.getModifiers())) {
            findings.problem(method, "CDI does not intercept a final method; remove \"final\"");
        } else if (Modifier.isFinal(bean.javaClass().getModifiers())) {
            findings.problem(method, "CDI does not intercept a final class; remove \"final\" from the class");
        }
        if (interceptor || bean.classHas("jakarta.decorator.Decorator")) {
            findings.problem(method, "CDI does not intercept interceptors or decorators; put it on the bean's method");
        }
    }
}
