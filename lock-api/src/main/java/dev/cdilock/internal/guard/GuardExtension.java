package dev.cdilock.internal.guard;

import dev.cdilock.Locked;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.AfterTypeDiscovery;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.DefinitionException;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.ProcessInjectionTarget;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import jakarta.enterprise.inject.spi.ProcessSyntheticAnnotatedType;
import jakarta.interceptor.Interceptor;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Fails a deployment in which a class has {@code @Locked} and no implementation serves it. Containers may send the
 * discovery events from several threads.
 */
public class GuardExtension implements Extension {
    private final Set<Class<?>> unserved = ConcurrentHashMap.newKeySet();
    private volatile List<Class<?>> implementations = List.of();

    /** OpenWebBeans scans a jar that has no beans.xml, and would have the interceptor twice. */
    void skipIfScanned(@Observes ProcessAnnotatedType<RefusingInterceptor> event) {
        if (!(event instanceof ProcessSyntheticAnnotatedType<?>)) {
            event.veto();
        }
    }

    /** Last, since another extension may take an interceptor off the list. */
    void findImplementations(@Observes @Priority(Integer.MAX_VALUE) AfterTypeDiscovery event, BeanManager beans) {
        implementations = event.getInterceptors().stream()
                .filter(Implementation::isComplete)
                .toList();
        if (implementations.isEmpty() && !Unlocked.isAllowed()) {
            event.addAnnotatedType(
                    beans.createAnnotatedType(RefusingInterceptor.class), RefusingInterceptor.class.getName());
            event.getInterceptors().add(0, RefusingInterceptor.class);
        }
    }

    /** Shows components that are not beans too, such as servlets and message-driven beans. */
    void noteComponent(@Observes ProcessInjectionTarget<?> event, BeanManager beans) {
        note(event.getAnnotatedType(), beans);
    }

    void noteBean(@Observes ProcessBean<?> event, BeanManager beans) {
        if (event instanceof ProcessManagedBean<?> managed) {
            note(managed.getAnnotatedBeanClass(), beans);
        }
    }

    /** First, since another version of the implementation may find fault with what it does not know. */
    void check(@Observes @Priority(Interceptor.Priority.PLATFORM_BEFORE) AfterBeanDiscovery event) {
        Map<String, List<String>> byDiagnosis = new TreeMap<>();
        for (Class<?> type : unserved) {
            byDiagnosis
                    .computeIfAbsent(Implementation.diagnose(type.getClassLoader()), diagnosis -> new ArrayList<>())
                    .add(type.getName());
        }
        if (Unlocked.isAllowed()) {
            byDiagnosis.forEach((diagnosis, classes) -> System.getLogger(GuardExtension.class.getName())
                    .log(System.Logger.Level.WARNING, Unlocked.warning(classes, diagnosis)));
        } else if (!byDiagnosis.isEmpty()) {
            throw new DefinitionException(byDiagnosis.entrySet().stream()
                    .map(entry -> Unlocked.refusal(entry.getValue(), entry.getKey()))
                    .collect(Collectors.joining("\n")));
        }
    }

    private void note(AnnotatedType<?> type, BeanManager beans) {
        if (isLocked(type, beans)
                && Implementation.seenFrom(type.getJavaClass().getClassLoader())
                        .filter(implementations::contains)
                        .isEmpty()) {
            unserved.add(type.getJavaClass());
        }
    }

    /** On an interceptor, {@code @Locked} says what it intercepts. */
    private static boolean isLocked(AnnotatedType<?> type, BeanManager beans) {
        Set<Class<?>> seen = new HashSet<>();
        return !type.isAnnotationPresent(Interceptor.class)
                && (bringLocked(type.getAnnotations(), beans, seen)
                        || type.getMethods().stream()
                                .anyMatch(method -> bringLocked(method.getAnnotations(), beans, seen))
                        || bringLocked(inheritable(type.getJavaClass()), beans, seen));
    }

    /** Returns the annotations that a container does not show: those of interfaces and of supertypes' methods. */
    private static List<Annotation> inheritable(Class<?> type) {
        List<Annotation> found = new ArrayList<>();
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .forEach(supertype -> {
                    if (supertype.isInterface()) {
                        found.addAll(List.of(supertype.getAnnotations()));
                    }
                    for (Method method : supertype.getDeclaredMethods()) {
                        found.addAll(List.of(method.getAnnotations()));
                    }
                    found.addAll(inheritable(supertype));
                });
        return found;
    }

    private static boolean bringLocked(Collection<Annotation> annotations, BeanManager beans, Set<Class<?>> seen) {
        return annotations.stream()
                .map(Annotation::annotationType)
                .filter(seen::add)
                .anyMatch(type -> type == Locked.class || bringLocked(definition(type, beans), beans, seen));
    }

    private static Set<Annotation> definition(Class<? extends Annotation> type, BeanManager beans) {
        return beans.isStereotype(type)
                ? beans.getStereotypeDefinition(type)
                : beans.isInterceptorBinding(type) ? beans.getInterceptorBindingDefinition(type) : Set.of();
    }
}
