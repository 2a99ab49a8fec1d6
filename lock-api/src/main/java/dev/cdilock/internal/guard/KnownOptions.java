package dev.cdilock.internal.guard;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * On the implementation's interceptor, names the members of {@code Locked} and the {@code with} methods of
 * {@code LockSettings} that it obeys. These are what an older implementation would ignore in silence; a method that it
 * lacks throws.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface KnownOptions {
    String[] value();
}
