package dev.cdilock.internal.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One owner's part of a grant: the caller that took it, and its re-entries. */
final class Share {
    final int take;
    final List<Caller> callers = new ArrayList<>(1);

    /** It changes when another grant absorbs this one. A caller reads it without the monitor. */
    volatile Grant grant;

    /** The links of {@link Ownership}. */
    @Nullable
    Share previous;

    @Nullable
    Share next;

    Share(Grant grant, int take) {
        this.grant = grant;
        this.take = take;
    }

    boolean belongsTo(Thread thread) {
        for (int i = 0; i < callers.size(); i++) {
            if (callers.get(i).runsOn(thread)) {
                return true;
            }
        }
        return false;
    }

    boolean wasTakenBy(Caller caller) {
        return callers.indexOf(caller) == 0;
    }
}
