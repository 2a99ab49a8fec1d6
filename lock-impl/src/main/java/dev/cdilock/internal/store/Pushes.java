package dev.cdilock.internal.store;

/** What the store tells a node unasked. Pushes may be lost, late or repeated. */
public interface Pushes {
    /** The lock is offered to a waiting id; the store had seen its request number {@code attempt} by then. */
    void offered(String name, String id, int attempt, long tokenBase);

    /** An operator removed a grant. */
    void revoked(String name, String id);

    /** Pushes have begun or ceased to arrive, so some may have been missed. */
    void missed();
}
