package dev.cdilock.lab.containers.apps.once;

/** Where the {@code @Once} is. */
public enum OnceShape {
    TRANSACTIONAL,
    /** On the interface of a {@code @Transactional} method. */
    INTERFACE,
    EJB
}
