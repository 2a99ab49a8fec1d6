package dev.cdilock.internal.jpa;

import jakarta.annotation.Resource;
import jakarta.annotation.sql.DataSourceDefinition;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.inject.Provider;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;

/** Where an application with CDI Full has data sources injected. Discovery may show them from several threads. */
public final class InjectionPoints {
    private static final String ENVIRONMENT = "java:comp/env/";

    private final Map<ClassLoader, Boolean> isOwn = new ConcurrentHashMap<>();
    private final Map<Class<?>, List<Reference>> references = new ConcurrentHashMap<>();
    private final Set<DataSourceDefinition> definitions = ConcurrentHashMap.newKeySet();
    private final Set<Set<Annotation>> injected = ConcurrentHashMap.newKeySet();

    /** Takes a bean class, an EJB or another component. */
    public void note(AnnotatedType<?> type) {
        ClassLoader loader = type.getJavaClass().getClassLoader();
        if (loader == null || !isOwn.computeIfAbsent(loader, InjectionPoints::seesThisLibrary)) {
            return;
        }
        definitions.addAll(type.getAnnotations(DataSourceDefinition.class));
        List<Reference> found = new ArrayList<>();
        type.getAnnotations(Resource.class).forEach(each -> found.add(new Reference(each, each.type(), "")));
        for (var member : type.getFields()) {
            Field field = member.getJavaMember();
            if (member.isAnnotationPresent(Resource.class)) {
                found.add(new Reference(
                        member.getAnnotation(Resource.class),
                        field.getType(),
                        field.getDeclaringClass().getName() + "/" + field.getName()));
            }
        }
        for (var member : type.getMethods()) {
            Method setter = member.getJavaMember();
            if (member.isAnnotationPresent(Resource.class) && setter.getName().matches("set.+")) {
                String property = Character.toLowerCase(setter.getName().charAt(3))
                        + setter.getName().substring(4);
                for (Class<?> parameter : setter.getParameterTypes()) {
                    found.add(new Reference(
                            member.getAnnotation(Resource.class),
                            parameter,
                            setter.getDeclaringClass().getName() + "/" + property));
                }
            }
        }
        found.removeIf(reference -> reference.type() != DataSource.class);
        if (!found.isEmpty()) {
            references.put(type.getJavaClass(), found);
        }
    }

    public void note(InjectionPoint point) {
        Type type = point.getType() instanceof ParameterizedType provider
                        && Provider.class.isAssignableFrom((Class<?>) provider.getRawType())
                ? provider.getActualTypeArguments()[0]
                : point.getType();
        if (type instanceof Class<?> raw && DataSource.class.isAssignableFrom(raw)) {
            injected.add(point.getQualifiers());
        }
    }

    /** The class loaders of the application's classes. The server's own do not see a library in the application. */
    public Set<ClassLoader> classLoaders() {
        return isOwn.keySet().stream().filter(isOwn::get).collect(Collectors.toSet());
    }

    /** For each {@code @Resource}, the names under which its data source may be bound. */
    List<List<String>> resources() {
        Set<String> outsideJta = definitions.stream()
                .filter(definition -> !definition.transactional())
                .map(DataSourceDefinition::name)
                .collect(Collectors.toSet());
        return references.values().stream()
                .flatMap(List::stream)
                .map(Reference::names)
                .filter(names ->
                        !outsideJta.contains(names.get(0)) && !names.get(0).endsWith("__nontx"))
                .sorted(Comparator.comparing(names -> names.get(0)))
                .toList();
    }

    /** The injected beans, but for those that pass on or wrap a {@code @Resource} of their own class. */
    List<Produced> produced(BeanManager beans) {
        return injected.stream()
                .flatMap(qualifiers -> enabled(beans, qualifiers.toArray(Annotation[]::new)))
                .distinct()
                .filter(bean -> !references.containsKey(bean.getBeanClass()))
                .map(bean -> new Produced(beans, bean))
                .sorted(Comparator.comparing(Produced::name))
                .toList();
    }

    private static Stream<Bean<?>> enabled(BeanManager beans, Annotation[] qualifiers) {
        Set<Bean<?>> candidates = beans.getBeans(DataSource.class, qualifiers);
        return candidates.stream().anyMatch(Bean::isAlternative)
                ? candidates.stream().filter(Bean::isAlternative)
                : candidates.stream();
    }

    /** The JTA data sources that the application defines, for one that looks them up by hand. */
    List<String> definitions() {
        return definitions.stream()
                .filter(DataSourceDefinition::transactional)
                .map(DataSourceDefinition::name)
                .sorted()
                .toList();
    }

    private static boolean seesThisLibrary(ClassLoader loader) {
        try {
            return Class.forName(InjectionPoints.class.getName(), false, loader) == InjectionPoints.class;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private record Reference(Resource resource, Class<?> type, String defaultName) {
        List<String> names() {
            String target = resource.lookup().isEmpty() ? resource.mappedName() : resource.lookup();
            String name = resource.name().isEmpty() ? defaultName : resource.name();
            String local = name.startsWith("java:") ? name : ENVIRONMENT + name;
            if (!target.isEmpty()) {
                return List.of(target, local);
            }
            // A descriptor may map the name. Otherwise Payara takes it for a global one, and the default comes last.
            return resource.name().isEmpty() ? List.of(local, DeclaredUnit.DEFAULT_DATA_SOURCE) : List.of(local, name);
        }
    }

    /** A data source that is a bean. */
    record Produced(BeanManager beans, Bean<?> bean) {
        String name() {
            return "the DataSource bean of " + bean.getBeanClass().getName();
        }

        DataSource reference() {
            return (DataSource) beans.getReference(bean, DataSource.class, beans.createCreationalContext(bean));
        }

        /** Shows the object behind the bean's proxy, unless it cannot be made now. */
        void inspect(Consumer<DataSource> inspector) {
            try {
                inspect(bean, inspector);
            } catch (RuntimeException notNow) {
                // Its scope is not active, or its database is down. It then counts as a source of its own.
            }
        }

        private <T> void inspect(Bean<T> typed, Consumer<DataSource> inspector) {
            CreationalContext<T> creation = beans.createCreationalContext(typed);
            T instance = beans.getContext(typed.getScope()).get(typed, creation);
            inspector.accept((DataSource) instance);
            if (typed.getScope() == Dependent.class) {
                typed.destroy(instance, creation);
            }
        }
    }
}
