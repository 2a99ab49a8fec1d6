package dev.cdilock.internal.quarkus.build;

import dev.cdilock.Locked;
import dev.cdilock.internal.cdi.plan.InheritsLock;
import dev.cdilock.internal.cdi.plan.LockSources;
import dev.cdilock.internal.quarkus.AnnotationChanges;
import dev.cdilock.internal.quarkus.QuarkusContainer;
import io.quarkus.bootstrap.classloading.QuarkusClassLoader;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.AnnotationTransformation;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.DotName;
import org.jboss.jandex.IndexView;

/** Gets the methods intercepted that have their {@code @Locked} from an interface or an overridden method. */
final class InheritedLocks {
    private final IndexView indexed;
    private final IndexView all;

    /** Whether an annotation brings {@code @Locked}, or a supertype has it somewhere. */
    private final Map<DotName, Boolean> locking = new HashMap<>(Map.of(DotName.createSimple(Locked.class), true));

    /** @param all also finds classes in jars that have no index, as an API's often has not */
    InheritedLocks(IndexView indexed, IndexView all) {
        this.indexed = indexed;
        this.all = all;
    }

    /** Loads only the classes that have a {@code @Locked} above them. */
    AnnotationTransformation transformation() {
        List<String> heirs = indexed.getKnownClasses().stream()
                .filter(type ->
                        !Modifier.isAbstract(type.flags()) && supertypes(type).anyMatch(this::isLocking))
                .map(type -> type.name().toString())
                .toList();
        QuarkusContainer container = new QuarkusContainer(
                new AnnotationChanges(Map.of()), (name, user) -> Optional.empty(), Optional.empty());
        Set<String> places = container.classes(heirs).stream()
                .flatMap(type -> LockSources.methodsToMark(type, container).stream())
                .map(AnnotationChanges::placeOf)
                .collect(Collectors.toSet());
        return AnnotationTransformation.forMethods()
                .whenMethod(method -> !places.isEmpty() && places.contains(LockedClasses.placeOf(method)))
                .transform(method -> method.add(InheritsLock.class));
    }

    private boolean isLocking(DotName name) {
        // The entry that is put first ends a cycle of annotations.
        Boolean known = locking.putIfAbsent(name, false);
        if (known != null) {
            return known;
        }
        boolean found = find(name)
                .filter(type -> Stream.concat(
                                supertypes(type), type.annotations().stream().map(AnnotationInstance::name))
                        .anyMatch(this::isLocking))
                .isPresent();
        locking.put(name, found);
        return found;
    }

    private Optional<ClassInfo> find(DotName name) {
        ClassInfo type = indexed.getClassByName(name);
        boolean unindexed = type == null
                && !name.toString().startsWith("java.")
                && QuarkusClassLoader.isClassPresentAtRuntime(name.toString());
        return Optional.ofNullable(unindexed ? all.getClassByName(name) : type);
    }

    private static Stream<DotName> supertypes(ClassInfo type) {
        return Stream.concat(Stream.ofNullable(type.superName()), type.interfaceNames().stream());
    }
}
