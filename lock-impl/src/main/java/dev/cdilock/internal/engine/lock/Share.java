package dev.cdilock.internal.engine.lock;

import java.util.ArrayList;
import java.util.List;

/** One owner's part of a grant: the caller that took it, and its re-entries. */
public final class Share {
    final int take;

    /** Replaced at each change, since an immutable list of one takes half the heap. */
    private List<Caller> callers = List.of();

    /** It changes when another grant absorbs this one. A caller reads it without the monitor. */
    volatile Grant grant;

    Share(Grant grant, int take) {
        this.grant = grant;
        this.take = take;
    }

    /** The caller that took it comes first. The list never changes. */
    List<Caller> callers() {
        return callers;
    }

    void add(Caller caller) {
        if (callers.isEmpty()) {
            callers = List.of(caller);
            return;
        }
        List<Caller> more = new ArrayList<>(callers);
        more.add(caller);
        callers = more;
    }

    /** Returns whether it had the caller. */
    boolean remove(Caller caller) {
        if (!callers.contains(caller)) {
            return false;
        }
        if (callers.size() == 1) {
            callers = List.of();
            return true;
        }
        List<Caller> fewer = new ArrayList<>(callers);
        fewer.remove(caller);
        callers = fewer;
        return true;
    }

    boolean belongsTo(Thread thread) {
        for (int i = 0; i < callers.size(); i++) {
            if (callers.get(i).mayReenterOn(thread)) {
                return true;
            }
        }
        return false;
    }

    boolean wasTakenBy(Caller caller) {
        return callers.indexOf(caller) == 0;
    }
}
