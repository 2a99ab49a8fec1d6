package dev.cdilock.internal.guard;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** On the implementation's interceptor, gives the version of {@code lock-api} that it was compiled with. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface BuiltWith {
    /** The compiler copies a constant into the class that names it. A test holds this one equal to the build's. */
    String THIS_API = "0.2.0";

    String value();
}
