package dev.cdilock.internal.store;

/** Calls that are queued and not yet sent. Whoever queues a call must use one of these methods. */
public interface Outbox {
    /** Has a library thread send the calls. Never blocks. */
    void send();

    /**
     * Like {@link #send}, but a lone caller may make the round trip itself, which saves two thread wake-ups. Answers
     * then run on the calling thread, so it must hold no monitor.
     */
    void sendWithin(long nanos);
}
