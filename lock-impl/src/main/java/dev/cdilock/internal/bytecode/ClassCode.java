package dev.cdilock.internal.bytecode;

import dev.cdilock.internal.asm.Type;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The code that is a class's own: what it declares and inherits, and the classes nested in those. Each class file
 * is read when it is first needed. One thread uses an instance.
 */
public final class ClassCode {
    private final Class<?> type;
    private final Map<String, Class<?>> supertypes = new LinkedHashMap<>();
    private final Map<Class<?>, Map<String, Body>> files = new HashMap<>();

    public ClassCode(Class<?> type) {
        this.type = type;
        addWithSupertypes(type);
    }

    /** Returns an empty body for code that cannot be read. */
    public Body bodyOf(Executable code) {
        return files.computeIfAbsent(code.getDeclaringClass(), ClassFile::read).getOrDefault(key(code), Body.EMPTY);
    }

    /** Returns the calls that a method makes, itself or through its lambdas and the class's other own code. */
    public List<Call> callsReachedFrom(Method method) {
        List<Executable> reached = new ArrayList<>(List.of(method));
        List<Call> calls = new ArrayList<>();
        for (int i = 0; i < reached.size(); i++) {
            for (Call call : bodyOf(reached.get(i)).calls()) {
                calls.add(call);
                if (call.kind() == Call.Kind.STATIC || call.operand(0).equals(Value.THIS)) {
                    target(call, type).filter(next -> !reached.contains(next)).ifPresent(reached::add);
                }
            }
        }
        return calls;
    }

    /** Returns what a call runs on a receiver of the given class, if that is the class's own code. */
    public Optional<Executable> target(Call call, Class<?> receiver) {
        String key = call.name() + call.descriptor();
        Optional<Executable> named = ownClass(call.owner()).flatMap(owner -> find(owner, key));
        boolean exact = call.kind() != Call.Kind.VIRTUAL
                || named.filter(code -> Modifier.isPrivate(code.getModifiers())).isPresent();
        return (exact ? named : find(receiver, key))
                .filter(code -> ownClass(code.getDeclaringClass().getName()).isPresent());
    }

    /** Finds the class, a supertype, or a class that is nested in one of those. */
    public Optional<Class<?>> ownClass(String name) {
        for (Class<?> supertype : supertypes.values()) {
            if (name.equals(supertype.getName())) {
                return Optional.of(supertype);
            }
            if (name.startsWith(supertype.getName() + "$")) {
                try {
                    return Optional.of(Class.forName(name, false, supertype.getClassLoader()));
                } catch (ClassNotFoundException | LinkageError e) {
                    return Optional.empty();
                }
            }
        }
        return Optional.empty();
    }

    /** Looks as the JVM does: in the class and its superclasses, then among the default methods. */
    private static Optional<Executable> find(Class<?> start, String key) {
        return Stream.concat(
                        Stream.<Class<?>>iterate(start, each -> each != null, Class::getSuperclass)
                                .flatMap(each -> Stream.<Executable>concat(
                                        Arrays.stream(each.getDeclaredMethods()),
                                        Arrays.stream(each.getDeclaredConstructors()))),
                        Arrays.stream(start.getMethods()).filter(Method::isDefault))
                .filter(code -> key(code).equals(key))
                .findFirst();
    }

    private static String key(Executable code) {
        return code instanceof Method method
                ? method.getName() + Type.getMethodDescriptor(method)
                : "<init>" + Type.getConstructorDescriptor((Constructor<?>) code);
    }

    private void addWithSupertypes(Class<?> each) {
        if (each != Object.class && supertypes.putIfAbsent(each.getName(), each) == null) {
            Stream.concat(Stream.ofNullable(each.getSuperclass()), Arrays.stream(each.getInterfaces()))
                    .forEach(this::addWithSupertypes);
        }
    }
}
