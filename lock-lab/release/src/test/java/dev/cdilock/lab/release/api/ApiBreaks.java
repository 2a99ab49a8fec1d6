package dev.cdilock.lab.release.api;

import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_TO_CLASS;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE;

import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javassist.CtClass;
import javassist.CtField;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.bytecode.AnnotationDefaultAttribute;

/**
 * Picks, from japicmp's comparison, the changes that break a program written against the older side.
 *
 * <p>It differs from japicmp's own verdict in four ways. An interface that users must not implement may gain methods.
 * A record may not change its components, even if it keeps the old constructor, since patterns and {@code equals} follow
 * them. An annotation's defaults may not change. Its new member is a break even with a default, since a program's own
 * {@code AnnotationLiteral} lacks it.
 */
final class ApiBreaks {
    private static final Set<JApiCompatibilityChangeType> NEW_ABSTRACT_METHOD = Set.of(
            METHOD_ADDED_TO_INTERFACE, METHOD_ABSTRACT_ADDED_TO_CLASS, METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE);

    private final List<Break> breaks = new ArrayList<>();

    /** @param element a type, or a member such as {@code dev.cdilock.Locks.named()} */
    record Break(String element, String change) {}

    private ApiBreaks() {}

    /** @param notForUsers the interfaces that the older side told users not to implement */
    static List<Break> in(List<JApiClass> comparison, Set<String> notForUsers) {
        ApiBreaks found = new ApiBreaks();
        comparison.stream()
                .filter(type -> type.getChangeStatus() != JApiChangeStatus.NEW)
                .forEach(type -> found.check(type, notForUsers.contains(type.getFullyQualifiedName())));
        return found.breaks;
    }

    private void check(JApiClass type, boolean mayGrow) {
        String name = type.getFullyQualifiedName();
        check(name, type, mayGrow);
        check(name, type.getSuperclass(), false);
        type.getInterfaces().forEach(parent -> check(name, parent, mayGrow));
        type.getConstructors().forEach(constructor -> check(name + "()", constructor, false));
        type.getFields().forEach(field -> check(name + "." + field.getName(), field, false));
        type.getMethods().forEach(method -> checkMethod(name + "." + method.getName() + "()", method, mayGrow));
        if (!type.getOldClass()
                        .map(ApiBreaks::components)
                        .equals(type.getNewClass().map(ApiBreaks::components))
                && type.getNewClass().isPresent()) {
            breaks.add(new Break(name, "RECORD_COMPONENTS_CHANGED"));
        }
    }

    private void checkMethod(String name, JApiMethod method, boolean mayGrow) {
        Optional<String> oldDefault = method.getOldMethod().flatMap(ApiBreaks::defaultValue);
        Optional<String> newDefault = method.getNewMethod().flatMap(ApiBreaks::defaultValue);
        check(name, method, mayGrow || newDefault.isPresent());
        method.getParameters().forEach(parameter -> check(name, parameter, false));
        check(name, method.getReturnType(), false);
        if (oldDefault.isPresent() && !oldDefault.equals(newDefault)) {
            breaks.add(new Break(name, "ANNOTATION_DEFAULT_CHANGED"));
        }
        if (method.getOldMethod().isEmpty() && newDefault.isPresent()) {
            breaks.add(new Break(name, "ANNOTATION_MEMBER_ADDED"));
        }
    }

    private void check(String name, JApiCompatibility element, boolean mayGrow) {
        for (JApiCompatibilityChange change : element.getCompatibilityChanges()) {
            boolean compatible = change.isBinaryCompatible() && change.isSourceCompatible();
            if (!compatible && !(mayGrow && NEW_ABSTRACT_METHOD.contains(change.getType()))) {
                breaks.add(new Break(name, change.getType().name()));
            }
        }
    }

    private static List<String> components(CtClass type) {
        if (!Record.class.getName().equals(type.getClassFile2().getSuperclass())) {
            return List.of();
        }
        return Stream.of(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .map(CtField::getName)
                .toList();
    }

    private static Optional<String> defaultValue(CtMethod member) {
        return Optional.ofNullable(member.getMethodInfo2().getAttribute(AnnotationDefaultAttribute.tag))
                .map(Object::toString);
    }
}
