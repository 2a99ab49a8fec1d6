package dev.cdilock.internal.cdi;

import dev.cdilock.Locked;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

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

    private final BeanClass bean;
    private final Findings findings;
    private final boolean interceptor;

    Placement(BeanClass bean, Findings findings) {
        this.bean = bean;
        this.findings = findings;
        interceptor = bean.classHas("jakarta.interceptor.Interceptor");
    }

    List<Method> lockedMethods() {
        // On an interceptor class, @Locked says what it intercepts.
        boolean wholeClass = !interceptor && !bean.classBindings().isEmpty();
        List<Method> locked = new ArrayList<>();
        for (Method method : bean.hierarchy().methods()) {
            if (!bean.ownBindings(method).isEmpty() ? checkAnnotated(method) : wholeClass && checkCovered(method)) {
                locked.add(method);
            }
        }
        for (Class<?> type : bean.hierarchy().types()) {
            if (type.isInterface() && type.isAnnotationPresent(Locked.class) && !wholeClass) {
                findings.warning(
                        type,
                        "CDI ignores it on an interface; put it on "
                                + bean.javaClass().getName());
            }
        }
        return locked;
    }

    /** Checks a method that has a {@code @Locked} of its own, and tells whether calls run it. */
    private boolean checkAnnotated(Method method) {
        Method implementation = bean.hierarchy().implementation(method);
        if (!implementation.equals(method)) {
            if (bean.ownBindings(implementation).isEmpty()) {
                findings.warning(
                        method,
                        (method.getDeclaringClass().isInterface()
                                        ? "CDI ignores it on an interface method; put it on "
                                        : "an override drops it; repeat it on ")
                                + Findings.describe(implementation));
            }
            return false;
        }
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
        } else if (method.getDeclaringClass().isInterface()) {
            findings.warning(
                    method,
                    "not every container intercepts an interface's default method; override it with @Locked in "
                            + bean.javaClass().getName());
        }
        checkInterceptable(method);
        return true;
    }

    /** Checks a method of a class that is {@code @Locked}, and tells whether the class's lock covers it. */
    private boolean checkCovered(Method method) {
        if (Modifier.isPrivate(method.getModifiers()) && bean.methodHasAny(method, TIMERS)) {
            findings.problem(method, "CDI does not intercept a private timer method; remove \"private\"");
        }
        boolean covered = Hierarchy.isVirtual(method)
                && !Modifier.isAbstract(method.getModifiers())
                && !bean.methodHasAny(method, CALLED_BY_CONTAINER)
                && bean.hierarchy().implementation(method).equals(method);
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
