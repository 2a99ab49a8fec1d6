package dev.cdilock.internal.config;

/** Tells whether this library can link against an API that a container need not have. */
public final class OptionalApi {
    private OptionalApi() {}

    public static boolean isPresent(String className) {
        try {
            Class.forName(className, false, OptionalApi.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
