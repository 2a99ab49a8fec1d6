package dev.cdilock.internal.store;

/** What the store tells a node unasked. Pushes may be lost, late or repeated. */
public interface Pushes {
    /** The lock is offered to a waiting id, which must ask again to claim it. */
    void offered(String name, String id);

    /** The lock is offered for the whole lease of the id's first terms; the store had seen this attempt by then. */
    void granted(String name, String id, int attempt, long tokenBase);

    /** An operator removed a grant. */
    void revoked(String name, String id);

    /** Pushes have begun or ceased to arrive, so some may have been missed. */
    void missed();

    /** The store has a new primary, which may lack grants. Renewing them now reclaims them. */
    void primaryChanged();

    /** Tells whether the node has no valid grant of an earlier primary left, and can get none. It does not block. */
    boolean hasReclaimed();
}
