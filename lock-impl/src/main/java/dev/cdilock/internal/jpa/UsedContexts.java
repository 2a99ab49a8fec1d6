package dev.cdilock.internal.jpa;

import java.util.LinkedHashSet;
import java.util.Set;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The persistence contexts of one transaction, and what refreshing them has cost. Only its thread uses this. */
final class UsedContexts {
    private final Set<Unit.Context> contexts = new LinkedHashSet<>();
    private final int budget;
    private @Nullable DataSource guarded;
    private long refreshed;
    private boolean isRefreshing;

    UsedContexts(int budget) {
        this.budget = budget;
    }

    /** A context that outlives transactions may first be used after the lock was taken, and is refreshed then. */
    void add(Unit.Context context, boolean mayBeOld) {
        // A refresh may use contexts of its own, which end with it.
        if (!isRefreshing && contexts.add(context) && mayBeOld && guarded != null) {
            refresh(context, guarded);
        }
    }

    void refresh(DataSource fenced) {
        if (refreshed > budget) {
            throw new IllegalStateException(("This transaction has taken so many locks with entities loaded that"
                            + " cdi-lock has read %d of them again, and its budget is %d. Give each locked call a"
                            + " transaction of its own, or call flush() and clear() on the entity manager between"
                            + " them. A lock that guards no database can set guardsDatabase = false.")
                    .formatted(refreshed, budget));
        }
        guarded = fenced;
        // A @PostLoad method may take a lock.
        if (!isRefreshing) {
            contexts.forEach(context -> refresh(context, fenced));
        }
    }

    private void refresh(Unit.Context context, DataSource fenced) {
        isRefreshing = true;
        try {
            context.fencedIn(fenced);
            refreshed += context.refresh();
        } finally {
            isRefreshing = false;
        }
    }
}
