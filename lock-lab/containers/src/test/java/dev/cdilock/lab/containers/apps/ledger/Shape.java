package dev.cdilock.lab.containers.apps.ledger;

/** Who begins and commits the transaction around a locked method. */
public enum Shape {
    /** The method's own {@code @Transactional}. */
    TRANSACTIONAL,
    /** The EJB container, outside all interceptors. */
    EJB,
    /** The caller, with a {@code UserTransaction}. */
    CALLER,
    /** A caller that is an EJB. */
    CALLING_EJB
}
