package dev.cdilock.internal.guard;

import dev.cdilock.LockInspector;
import dev.cdilock.Locked;
import dev.cdilock.Locks;
import jakarta.enterprise.inject.Stereotype;
import jakarta.enterprise.inject.build.compatible.spi.BeanInfo;
import jakarta.enterprise.inject.build.compatible.spi.BuildCompatibleExtension;
import jakarta.enterprise.inject.build.compatible.spi.InterceptorInfo;
import jakarta.enterprise.inject.build.compatible.spi.Messages;
import jakarta.enterprise.inject.build.compatible.spi.Registration;
import jakarta.enterprise.inject.build.compatible.spi.Synthesis;
import jakarta.enterprise.inject.build.compatible.spi.Validation;
import jakarta.enterprise.inject.spi.DefinitionException;
import jakarta.enterprise.lang.model.AnnotationInfo;
import jakarta.enterprise.lang.model.AnnotationTarget;
import jakarta.enterprise.lang.model.declarations.ClassInfo;
import jakarta.enterprise.lang.model.types.Type;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Stands in for {@link GuardExtension} in a container that loads no portable extension, and so not the implementation
 * either, such as Quarkus, or Weld SE with discovery off. Where the interceptor is enabled, it looks at no bean.
 *
 * <p>It has no {@code @SkipIfPortableExtensionPresent}, since Weld then skips it whether or not the other is loaded.
 */
public class BuildCompatibleGuard implements BuildCompatibleExtension {
    private final Queue<BeanInfo> beans = new ConcurrentLinkedQueue<>();
    private volatile boolean isImplemented;

    @Registration(types = Object.class)
    public void noteInterceptor(InterceptorInfo interceptor) {
        if (interceptor.declaringClass().name().equals(Implementation.INTERCEPTOR)) {
            isImplemented = !Implementation.isQuarkus(loader())
                    || Implementation.seenFrom(loader())
                            .filter(Implementation::isComplete)
                            .isPresent();
        }
    }

    @Registration(types = Object.class)
    public void noteBean(BeanInfo bean) {
        beans.add(bean);
    }

    /** Quarkus would stop at the unsatisfied injection point, before {@link #check} could name what is missing. */
    @Synthesis
    public void checkInjections(Messages messages) {
        if (isImplemented || !Implementation.isQuarkus(loader())) {
            return;
        }
        Set<String> missing = new HashSet<>(Set.of(Locks.class.getName(), LockInspector.class.getName()));
        beans.forEach(bean -> bean.types().forEach(type -> missing.remove(nameOf(type))));
        List<String> injecting = beans.stream()
                .filter(bean -> !bean.isSynthetic()
                        && bean.injectionPoints().stream().anyMatch(point -> missing.contains(nameOf(point.type()))))
                .map(bean -> bean.declaringClass().name())
                .distinct()
                .sorted()
                .toList();
        if (!injecting.isEmpty() && !Unlocked.isAllowed()) {
            String problem = "cdi-lock's beans cannot be injected in " + String.join(", ", injecting) + ": "
                    + Implementation.diagnose(loader());
            // Quarkus logs the first at once, but stops only for the second.
            messages.error(problem);
            throw new DefinitionException(problem);
        }
    }

    @Validation
    public void check(Messages messages) {
        List<String> unserved = isImplemented || Unlocked.isAllowed()
                ? List.of()
                : beans.stream()
                        .filter(BeanInfo::isClassBean)
                        .map(BeanInfo::declaringClass)
                        .filter(BuildCompatibleGuard::isLocked)
                        .map(ClassInfo::name)
                        .toList();
        beans.clear();
        if (!unserved.isEmpty()) {
            messages.error(Unlocked.refusal(unserved, Implementation.diagnose(loader())));
        }
    }

    private ClassLoader loader() {
        return getClass().getClassLoader();
    }

    /** The text of a class type is its name. Asking for its declaration fails if Quarkus cannot index it. */
    private static String nameOf(Type type) {
        return type.toString();
    }

    /** On an interceptor, {@code @Locked} says what it intercepts. */
    private static boolean isLocked(ClassInfo type) {
        Set<String> seen = new HashSet<>();
        return !type.hasAnnotation(Interceptor.class)
                && (hasLocked(type, seen)
                        || type.methods().stream()
                                .anyMatch(method -> hasLocked(method, seen)
                                        || (method.declaringClass().isInterface()
                                                && hasLocked(method.declaringClass(), seen))));
    }

    private static boolean hasLocked(AnnotationTarget target, Set<String> seen) {
        return target.annotations().stream()
                .map(AnnotationInfo::declaration)
                .filter(type -> seen.add(type.name()))
                .filter(type -> type.hasAnnotation(InterceptorBinding.class) || type.hasAnnotation(Stereotype.class))
                .anyMatch(type -> type.name().equals(Locked.class.getName()) || hasLocked(type, seen));
    }
}
