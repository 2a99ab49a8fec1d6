package dev.cdilock.internal.quarkus.build;

import dev.cdilock.Locked;
import dev.cdilock.Once;
import dev.cdilock.internal.cdi.plan.InheritsLock;
import dev.cdilock.internal.quarkus.AnnotationChanges;
import io.quarkus.arc.processor.BeanDeployment;
import io.quarkus.arc.processor.BeanInfo;
import jakarta.enterprise.inject.spi.DefinitionException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.AnnotationTarget;
import org.jboss.jandex.AnnotationValue;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.DotName;
import org.jboss.jandex.MethodInfo;
import org.jspecify.annotations.Nullable;

/**
 * Picks from Quarkus's index the classes that have {@code @Locked} anywhere, for the planner to judge. No other class is
 * loaded, since some of Quarkus's own beans do not link in a build.
 */
final class LockedClasses {
    private static final DotName LOCKED = DotName.createSimple(Locked.class);
    private static final DotName ONCE = DotName.createSimple(Once.class);
    private static final DotName MARK = DotName.createSimple(InheritsLock.class);

    private final BeanDeployment beans;
    private final Set<String> names = new TreeSet<>();
    private final Map<String, Map<String, Object>> changes = new HashMap<>();

    LockedClasses(BeanDeployment beans) {
        this.beans = beans;
        Stream.of(beans.getBeans(), beans.getInterceptors(), beans.getDecorators())
                .<BeanInfo>flatMap(Collection::stream)
                .flatMap(bean -> bean.getTarget().stream())
                .filter(target -> target.kind() == AnnotationTarget.Kind.CLASS)
                .forEach(target -> look(target.asClass()));
        // Quarkus intercepts a static method even in a class that is no bean.
        for (ClassInfo type : beans.getApplicationIndex().getKnownClasses()) {
            if (type.methods().stream()
                    .anyMatch(method -> Modifier.isStatic(method.flags())
                            && brought(method.declaredAnnotations()).isPresent())) {
                names.add(type.name().toString());
            }
        }
    }

    List<String> names() {
        return new ArrayList<>(names);
    }

    AnnotationChanges changes() {
        return new AnnotationChanges(changes);
    }

    private void look(ClassInfo bean) {
        Set<ClassInfo> hierarchy = new LinkedHashSet<>();
        addWithSupertypes(bean, hierarchy);
        List<AnnotationInstance> onClasses = hierarchy.stream()
                .flatMap(type -> type.declaredAnnotations().stream())
                .toList();
        boolean locked = compare(bean.name().toString(), onClasses, beans.getAnnotations(bean));
        for (ClassInfo type : hierarchy) {
            for (MethodInfo method : type.methods()) {
                if (!method.isSynthetic()) {
                    locked |= compare(placeOf(method), method.declaredAnnotations(), beans.getAnnotations(method));
                }
            }
        }
        if (locked) {
            names.add(bean.name().toString());
        }
    }

    /** Notes what extensions have changed at one place, and tells whether it has or had a {@code @Locked}. */
    private boolean compare(String place, List<AnnotationInstance> written, Collection<AnnotationInstance> seen) {
        if (seen.stream().anyMatch(annotation -> annotation.name().equals(MARK))
                && direct(seen).isEmpty()) {
            changes.put(place, new HashMap<>(Map.of(AnnotationChanges.INHERITS, true)));
            return true;
        }
        List<AnnotationInstance> added = seen.stream()
                .filter(annotation -> written.stream().noneMatch(annotation::equivalentTo))
                .toList();
        if (added.stream().anyMatch(annotation -> annotation.name().equals(ONCE))) {
            throw new DefinitionException("An extension gives @Once to " + place + ". Write it in the source.");
        }
        Optional<AnnotationInstance> direct = direct(seen);
        Optional<AnnotationInstance> fresh = direct.isPresent() ? direct.filter(added::contains) : brought(added);
        if (fresh.isPresent()) {
            changes.put(place, members(fresh.get()));
        } else if (direct.isEmpty() && direct(written).isPresent()) {
            changes.put(place, new HashMap<>());
        }
        return fresh.isPresent() || brought(written).isPresent();
    }

    private static Optional<AnnotationInstance> direct(Collection<AnnotationInstance> annotations) {
        return annotations.stream()
                .filter(annotation -> annotation.name().equals(LOCKED))
                .findFirst();
    }

    private Optional<AnnotationInstance> brought(Collection<AnnotationInstance> annotations) {
        return direct(annotations.stream().flatMap(this::bindings).toList());
    }

    private Stream<AnnotationInstance> bindings(AnnotationInstance annotation) {
        return Stream.concat(
                beans.extractInterceptorBindings(annotation).stream(),
                beans.getStereotypes().stream()
                        .filter(stereotype -> stereotype.getName().equals(annotation.name()))
                        .flatMap(stereotype -> Stream.concat(
                                stereotype.getInterceptorBindings().stream(),
                                stereotype.getParentStereotypes().stream()))
                        .flatMap(this::bindings));
    }

    private void addWithSupertypes(@Nullable ClassInfo type, Set<ClassInfo> hierarchy) {
        if (type != null && type.superName() != null && hierarchy.add(type)) {
            Stream.concat(Stream.of(type.superName()), type.interfaceNames().stream())
                    .forEach(name ->
                            addWithSupertypes(beans.getBeanArchiveIndex().getClassByName(name), hierarchy));
        }
    }

    static String placeOf(MethodInfo method) {
        return AnnotationChanges.placeOf(
                method.declaringClass().name().toString(),
                method.name(),
                method.parameterTypes().stream()
                        .map(type -> type.name().toString())
                        .toList());
    }

    private static Map<String, Object> members(AnnotationInstance locked) {
        Map<String, Object> members = new HashMap<>(Map.of("value", new ArrayList<String>()));
        for (AnnotationValue member : locked.values()) {
            members.put(member.name(), member.name().equals("value") ? templates(member) : member.value());
        }
        return members;
    }

    /** An extension may give one template where the array belongs, as source code may. */
    private static List<String> templates(AnnotationValue value) {
        return new ArrayList<>(
                value.kind() == AnnotationValue.Kind.ARRAY
                        ? List.of(value.asStringArray())
                        : List.of(value.asString()));
    }
}
