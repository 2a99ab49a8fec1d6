package dev.cdilock.lab.containers.apps.fence;

/** Where the transaction under a fenced lock begins. */
public enum FenceShape {
    /** In the locked method's own {@code @Transactional}. */
    TRANSACTIONAL,
    /** In the container of the locked EJB. */
    EJB,
    /** In the caller of a locked block. */
    BLOCK,
    /** In a {@code @Transactional} method that the body calls. */
    INNER_TRANSACTIONAL,
    /** In an EJB that the body calls. */
    INNER_EJB,
    /** In the body, with a {@code UserTransaction}. */
    BY_HAND
}
