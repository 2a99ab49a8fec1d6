package dev.cdilock.lab.containers.apps.fence;

/** Where the transaction under a lock begins. */
public enum FenceShape {
    /** In the locked method's own {@code @Transactional}. */
    TRANSACTIONAL,
    /** In the container of the locked EJB. */
    EJB,
    /** In the caller of a locked block. */
    BLOCK,
    /** Around {@code acquire()} and {@code close()}. */
    ACQUIRE,
    /** Around {@code lock()} and {@code unlock()}. */
    AS_LOCK,
    /** In a {@code @Transactional} method that the body calls. */
    INNER_TRANSACTIONAL,
    /** In an EJB that the body calls. */
    INNER_EJB,
    /** In the body, on a {@code @Resource UserTransaction}. */
    BY_HAND,
    /** The same, after another transaction of the lease has committed. */
    SECOND_BY_HAND,
    /** In the body, on a {@code UserTransaction} that CDI gave to a constructor. */
    BY_HAND_FROM_CONSTRUCTOR,
    /** In a locked EJB that manages its own transactions, on a {@code @Resource}. */
    BY_HAND_IN_EJB,
    /** The same on {@code @Inject}, in a stateful one. */
    BY_HAND_IN_STATEFUL_EJB,
    /** On {@code EJBContext.getUserTransaction()}, with {@code joinTransaction()}. */
    JOINED_IN_EJB,
    /** In {@code QuarkusTransaction.requiringNew()}. */
    QUARKUS_RUNNER,
    /** With {@code QuarkusTransaction.begin()}. */
    QUARKUS_BEGIN
}
