package dev.cdilock.internal.redis.script;

import dev.cdilock.internal.store.Demand;
import dev.cdilock.internal.store.Merges;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;

/** The arguments of each script, in its order. Those that a script does not need are left out, since each costs time. */
public final class ScriptArguments {
    private ScriptArguments() {}

    public static Argument[] toAcquire(String id, int attempt, Terms terms, Demand demand, Argument label) {
        boolean isUsual =
                terms.take() == 1 && demand.extra() == 0 && demand.waitedMicros() == 0 && demand.standsMillis() == 0;
        Argument[] arguments = new Argument[!isUsual ? 11 : demand.isTicketed() ? 7 : 6];
        arguments[0] = Argument.of(id);
        arguments[1] = Argument.of(attempt);
        arguments[2] = Argument.of(terms.permits());
        arguments[3] = Argument.of(terms.leaseMillis());
        arguments[4] = Argument.of(terms.minHoldMillis());
        arguments[5] = label;
        if (arguments.length > 6) {
            arguments[6] = Argument.of(demand.isTicketed() ? 1 : 0);
        }
        if (!isUsual) {
            arguments[7] = Argument.of(demand.waitedMicros());
            arguments[8] = Argument.of(terms.take());
            arguments[9] = Argument.of(demand.extra());
            arguments[10] = Argument.of(demand.standsMillis());
        }
        return arguments;
    }

    public static Argument[] toRenew(Renewal renewal, Argument label) {
        return new Argument[] {
            Argument.of(renewal.id()),
            Argument.of(renewal.tokenBase()),
            Argument.of(renewal.terms().leaseMillis()),
            label
        };
    }

    public static Argument[] toResize(Renewal renewal, Argument label) {
        return new Argument[] {
            Argument.of(renewal.id()),
            Argument.of(renewal.tokenBase()),
            Argument.of(renewal.terms().leaseMillis()),
            label,
            Argument.of(renewal.terms().take()),
            Argument.of(renewal.merges().count()),
            absorbed(renewal.merges()),
            Argument.of(renewal.terms().permits())
        };
    }

    public static Argument[] toReclaim(Renewal renewal, String opened, Argument ends, Argument label) {
        return new Argument[] {
            Argument.of(renewal.id()),
            Argument.of(renewal.tokenBase()),
            Argument.of(renewal.terms().permits()),
            Argument.of(renewal.terms().leaseMillis()),
            Argument.of(renewal.terms().minHoldMillis()),
            Argument.of(opened),
            ends,
            label,
            Argument.of(renewal.terms().take()),
            Argument.of(renewal.merges().count()),
            absorbed(renewal.merges())
        };
    }

    public static Argument[] toRelease(String id, boolean tombstone, boolean unreceived) {
        return tombstone || unreceived
                ? new Argument[] {Argument.of(id), Argument.of(tombstone ? 1 : 0), Argument.of(unreceived ? 1 : 0)}
                : new Argument[] {Argument.of(id)};
    }

    private static Argument absorbed(Merges merges) {
        StringBuilder list = new StringBuilder(" ");
        for (Merges.Absorbed grant : merges.unconfirmed()) {
            list.append(grant.id()).append(':').append(grant.tokenBase()).append(' ');
        }
        return Argument.of(list.toString());
    }
}
