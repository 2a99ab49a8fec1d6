package dev.cdilock.internal.cdi.plan;

import java.lang.reflect.Method;
import java.util.Objects;

/**
 * A {@code @Locked} that applies to a method, and where it is written.
 *
 * @param carrier the class or interface that has it, on itself or on the declaration
 * @param declaration the method whose parameters its templates name
 */
record LockSource(Binding binding, Class<?> carrier, Method declaration, boolean onType) {
    /** Names the carrier, not the bean class, so that its subclasses and implementations share the lock. */
    String defaultName() {
        return carrier.getName() + (onType ? "" : "#" + declaration.getName());
    }

    boolean isUnnamed() {
        return binding.locked().value().length == 0;
    }

    boolean agreesWith(LockSource other) {
        return binding.locked().equals(other.binding.locked())
                && Objects.equals(binding.once(), other.binding.once())
                && (!isUnnamed() || defaultName().equals(other.defaultName()));
    }

    String describe() {
        return onType ? carrier.getName() : Findings.describe(declaration);
    }
}
