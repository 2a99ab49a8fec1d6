package dev.cdilock.internal.block;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.internal.call.CommitGuard;
import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.Requests;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.engine.Hold;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A lease from {@code acquire} where there is JTA: a {@link LockedCall} that returns when the lease is closed. */
final class OpenLease implements HeldLease {
    private final Hold hold;
    private final LockedCall call;
    private final CommitGuard guard;
    private final Requests requests;
    private final Thread taker = Thread.currentThread();
    private final @Nullable Object takenIn;
    private final AtomicBoolean closed = new AtomicBoolean();

    private OpenLease(Hold hold, TransactionRule rule, boolean guardsDatabase, @Nullable Object takenIn) {
        this.hold = hold;
        this.takenIn = takenIn;
        call = new LockedCall(hold);
        guard = rule.guard(call, guardsDatabase);
        requests = rule.requests();
    }

    /**
     * Returns the lease, or closes it and throws. One that is shared or has permits joins only by hand, so that its
     * transaction can go on to take the name as a writer.
     */
    static OpenLease of(Hold hold, TransactionRule rule, Joining joining, @Nullable Object takenIn) {
        OpenLease lease = new OpenLease(hold, rule, joining.guardsDatabase(), takenIn);
        try {
            lease.guard.open(takenIn, joining.isAutomatic() && hold.options().exclusive());
        } catch (RuntimeException refused) {
            try (lease) {
                throw refused;
            }
        }
        return lease;
    }

    @Override
    public long fencingToken() {
        return hold.fencingToken();
    }

    @Override
    public long fencingToken(String name) {
        return hold.fencingToken(name);
    }

    @Override
    public boolean isValid() {
        return !closed.get() && hold.isValid();
    }

    @Override
    public void ensureValid() {
        hold.ensureValid();
        if (closed.get()) {
            // A transaction keeps the hold, and may release it at any moment.
            throw new LockLostException(hold.names().get(0), "this lease is closed");
        }
    }

    @Override
    public void onLost(Runnable action) {
        hold.onLost(action);
    }

    @Override
    public void joinTransaction() {
        guard.joinByHand();
    }

    @Override
    public void downgrade() {
        ensureValid();
        call.downgrade();
        guard.stopJoining();
    }

    @Override
    public void close() {
        try {
            if (!closed.compareAndSet(false, true)) {
                return;
            }
            try {
                guard.beforeClose();
            } finally {
                finish();
            }
        } catch (Error full) {
            hold.abandon();
            throw full;
        }
    }

    private void finish() {
        if (taker.equals(Thread.currentThread()) && (!hold.committed() || requests.isStill(takenIn))) {
            call.returned();
        } else {
            call.closedElsewhere();
        }
    }
}
