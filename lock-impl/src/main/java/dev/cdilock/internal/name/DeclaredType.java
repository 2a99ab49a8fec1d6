package dev.cdilock.internal.name;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A type as the compiler saw it, which knows what its members' type variables stand for. Arguments are resolved only
 * when asked for, so a recursive bound such as {@code T extends Comparable<T>} does no harm.
 */
public final class DeclaredType {
    private final Class<?> raw;

    /** The type arguments, or a generic array's component. */
    private final List<Type> arguments;

    /** The type in which the arguments were written. */
    private final @Nullable DeclaredType scope;

    private DeclaredType(Class<?> raw, List<Type> arguments, @Nullable DeclaredType scope) {
        this.raw = raw;
        this.arguments = arguments;
        this.scope = scope;
    }

    public static DeclaredType of(Class<?> type) {
        return new DeclaredType(type, List.of(), null);
    }

    public Class<?> raw() {
        return raw;
    }

    /** Resolves a type that is written in this type or in one of its supertypes. An open variable gives its bound. */
    public DeclaredType resolve(Type written) {
        if (written instanceof ParameterizedType generic) {
            return new DeclaredType((Class<?>) generic.getRawType(), List.of(generic.getActualTypeArguments()), this);
        }
        if (written instanceof GenericArrayType array) {
            Type component = array.getGenericComponentType();
            return new DeclaredType(resolve(component).raw.arrayType(), List.of(component), this);
        }
        if (written instanceof WildcardType wildcard) {
            return resolve(wildcard.getUpperBounds()[0]);
        }
        if (written instanceof TypeVariable<?> variable) {
            DeclaredType bound = argumentFor(variable);
            return bound != null && bound.raw != Object.class ? bound : resolve(variable.getBounds()[0]);
        }
        return of((Class<?>) written);
    }

    /** Returns the type of the elements, or null if this is neither an array nor a collection. */
    @Nullable
    DeclaredType element() {
        if (raw.isArray()) {
            return arguments.isEmpty() ? of(raw.getComponentType()) : argument(0);
        }
        return Collection.class.isAssignableFrom(raw) ? resolve(Collection.class.getTypeParameters()[0]) : null;
    }

    private @Nullable DeclaredType argumentFor(TypeVariable<?> variable) {
        if (!(variable.getGenericDeclaration() instanceof Class<?> owner) || !owner.isAssignableFrom(raw)) {
            return null;
        }
        if (owner == raw) {
            return arguments.isEmpty()
                    ? null
                    : argument(List.of(raw.getTypeParameters()).indexOf(variable));
        }
        List<Type> supertypes = new ArrayList<>(List.of(raw.getGenericInterfaces()));
        if (raw.getGenericSuperclass() != null) {
            supertypes.add(raw.getGenericSuperclass());
        }
        return supertypes.stream()
                .map(supertype -> resolve(supertype).argumentFor(variable))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private DeclaredType argument(int index) {
        return Objects.requireNonNull(scope).resolve(arguments.get(index));
    }
}
