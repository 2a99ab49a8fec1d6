package dev.cdilock.internal.engine.lock;

import dev.cdilock.internal.store.Outbox;
import java.util.ArrayList;
import java.util.List;

/** What one caller's changes have queued for the store. It leaves together, however many names it is for. */
public final class RoundTrip {
    /** One for each primary. */
    private final List<Outbox> outboxes = new ArrayList<>(1);

    void add(Outbox outbox) {
        if (!outboxes.contains(outbox)) {
            outboxes.add(outbox);
        }
    }

    /** Sends it all. The calling thread, which must hold no monitor, may spend this long on one primary's answers. */
    public void make(long nanos) {
        for (int i = outboxes.size() - 1; i >= 0; i--) {
            if (i == 0 && nanos > 0) {
                outboxes.get(i).sendWithin(nanos);
            } else {
                outboxes.get(i).send();
            }
        }
    }
}
