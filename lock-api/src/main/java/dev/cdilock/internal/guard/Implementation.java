package dev.cdilock.internal.guard;

import dev.cdilock.Locked;
import java.security.CodeSource;
import java.util.Optional;

/** Recognises {@code lock-impl}, by its interceptor, and says what is wrong with it. */
final class Implementation {
    /** Every release has it under this name. */
    static final String INTERCEPTOR = "dev.cdilock.internal.cdi.LockInterceptor";

    private static final String MISSING =
            "lock-impl is missing. Add dev.cdilock:lock-impl, or lock-impl-<version>-all.jar"
                    + " in place of lock-api; in an EAR, put it in lib/.";

    private static final String NOT_LOADED =
            "lock-impl is there, but the container has not enabled its interceptor. It needs"
                    + " CDI Full, and the extension dev.cdilock.internal.cdi.LockExtension from its service file: leave"
                    + " discovery on (in a test, start from new Weld()), and merge service files when you merge jars.";

    private static final String NO_QUARKUS_EXTENSION =
            "Quarkus needs dev.cdilock:lock-quarkus. Add it in place of lock-api or lock-impl, and exclude none of"
                    + " the library's classes in quarkus.arc.exclude-types.";

    private Implementation() {}

    /** Returns the interceptor that the loader's classes can see. In an EAR, another module's does not serve them. */
    static Optional<Class<?>> seenFrom(ClassLoader loader) {
        try {
            return Optional.of(Class.forName(INTERCEPTOR, false, loader));
        } catch (ClassNotFoundException absent) {
            return Optional.empty();
        }
    }

    /** Tells whether it is the interceptor of this copy of the API, and of its version. */
    static boolean isComplete(Class<?> interceptor) {
        BuiltWith built = interceptor.getAnnotation(BuiltWith.class);
        return interceptor.getName().equals(INTERCEPTOR)
                && interceptor.isAnnotationPresent(Locked.class)
                && built != null
                && built.value().equals(BuiltWith.THIS_API);
    }

    /** Says why no complete interceptor serves the loader's classes, and what to change. */
    static String diagnose(ClassLoader loader) {
        Class<?> interceptor = seenFrom(loader).orElse(null);
        if (interceptor != null && !isComplete(interceptor)) {
            return otherVersion(interceptor);
        }
        if (isQuarkus(loader)) {
            return NO_QUARKUS_EXTENSION;
        }
        return interceptor == null ? MISSING : NOT_LOADED;
    }

    static boolean isQuarkus(ClassLoader loader) {
        return loader.getResource("io/quarkus/arc/Arc.class") != null;
    }

    private static String otherVersion(Class<?> interceptor) {
        CodeSource source = interceptor.getProtectionDomain().getCodeSource();
        return "lock-impl" + (source == null ? "" : " (" + source.getLocation() + ")")
                + " is not of lock-api's version, " + BuiltWith.THIS_API + ". Use one release of both.";
    }
}
