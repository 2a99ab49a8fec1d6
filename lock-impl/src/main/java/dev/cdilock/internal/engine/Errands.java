package dev.cdilock.internal.engine;

import dev.cdilock.internal.store.Outbox;
import org.jspecify.annotations.Nullable;

/**
 * What a change to a line leaves to be done once the monitor is left: waking threads and sending calls. Done inside, a
 * woken thread would run straight into the monitor. It keeps what one hand-off needs; anything more is done at once.
 */
final class Errands implements Outbox {
    private @Nullable Waiter first;
    private @Nullable Waiter second;
    private @Nullable Outbox outbox;

    void wake(Waiter waiter) {
        if (first == null) {
            first = waiter;
        } else if (second == null) {
            second = waiter;
        } else {
            waiter.wake();
        }
    }

    void add(Outbox queued) {
        if (outbox != null && !outbox.equals(queued)) {
            outbox.send();
        }
        outbox = queued;
    }

    @Override
    public void send() {
        wakeAll();
        if (outbox != null) {
            outbox.send();
        }
    }

    @Override
    public void sendWithin(long nanos) {
        wakeAll();
        if (outbox != null) {
            outbox.sendWithin(nanos);
        }
    }

    private void wakeAll() {
        if (first != null) {
            first.wake();
        }
        if (second != null) {
            second.wake();
        }
    }
}
