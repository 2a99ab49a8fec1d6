package dev.cdilock.internal.engine;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;
import org.jspecify.annotations.Nullable;

/** One name that the store has granted to this node: for how long is its {@link Validity}, to whom its {@link Ownership}. */
final class Grant {
    final String id;
    final Terms terms;
    final Validity validity;
    final Ownership ownership;
    final Alarm alarm = new Alarm();
    Cleanup cleanup;

    /** Set once the store is being told to let go of it, which at the end of its maxHold is before its owner leaves. */
    @Nullable
    Release release;

    Grant(String id, Terms terms, Cleanup cleanup, Validity validity, Ownership ownership) {
        this.id = id;
        this.terms = terms;
        this.cleanup = cleanup;
        this.validity = validity;
        this.ownership = ownership;
    }

    Renewal renewal(long now) {
        long minHoldLeft = Math.max(0, terms.minHoldMillis() - NANOSECONDS.toMillis(now - ownership.grantedAt));
        Terms left = new Terms(terms.permits(), terms.leaseMillis(), minHoldLeft);
        return new Renewal(id, ownership.tokenBase, left, validity.confirmedAt());
    }

    boolean canPassTo(Terms wanted, long now) {
        return ownership.mayHandOff(now)
                && validity.isSurelyValid(now)
                && !validity.hasMaxHold()
                && terms.minHoldMillis() == 0
                && terms.equals(wanted);
    }

    /** Tells whether its owner may re-enter on these terms, which must be no stronger than its own. */
    boolean covers(Terms wanted) {
        int held = terms.permits();
        return held == Terms.EXCLUSIVE || held == wanted.permits() || (held != Terms.SHARED && held < wanted.permits());
    }

    String holder() {
        return ownership.method() + " on this node";
    }
}
