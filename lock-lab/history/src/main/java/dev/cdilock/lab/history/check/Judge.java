package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.check.DataLoss.Kind;
import dev.cdilock.lab.history.journal.Grant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Says whether a breach falls inside the conditions of the run's promise. Where it cannot tell, it excuses. */
final class Judge {
    /** A node with sound links learns within this time of one that has joined. */
    private static final long LEARNING_NANOS = 1_500_000_000;

    /** A node stays on the roster for at least this long after a grant. */
    private static final long LISTED_NANOS = 10_000_000_000L;

    private final History history;
    private final Origins origins;

    Judge(History history) {
        this.history = history;
        this.origins = new Origins(history.grants());
    }

    Standing ofClash(List<Grant> holders, long time, Predicate<List<Grant>> fit) {
        if (history.losses().isEmpty()) {
            return Standing.UNEXPLAINED;
        }
        List<Grant> backdated = holders.stream().map(origins::backdate).toList();
        return mildest(loss -> loss.explains(backdated, time, fit), backdated);
    }

    Standing ofPair(Grant one, Grant other) {
        return mildest(loss -> loss.separates(one, other), List.of(one, other));
    }

    Standing ofRepeatedToken(String name, long token) {
        List<Grant> holders = history.grants().stream()
                .filter(grant -> grant.token() == token && grant.name().equals(name))
                .toList();
        return mildest(loss -> loss.mayRepeat(name, token), holders);
    }

    private Standing mildest(Predicate<DataLoss> explains, List<Grant> grants) {
        return history.losses().stream()
                .filter(explains)
                .map(loss -> across(loss, grants))
                .max(Comparator.naturalOrder())
                .orElse(Standing.UNEXPLAINED);
    }

    private Standing across(DataLoss loss, List<Grant> grants) {
        Promise promise = history.promise();
        if (promise.replicaAcks() && loss.kind() != Kind.EMPTIED) {
            return Standing.PROMISED;
        }
        if (loss.kind() == Kind.TWO_PRIMARIES) {
            return Standing.TWO_PRIMARIES;
        }
        if (promise.releasedNode()) {
            return Standing.RELEASED_NODE;
        }
        return promise.strict() ? Standing.PROMISED : onDefaultSettings(loss, grants);
    }

    /** The promise is to a holder if some node that knew of it, which may be itself, reaches the new primary in time. */
    private Standing onDefaultSettings(DataLoss loss, List<Grant> grants) {
        long breachedAt = grants.stream().mapToLong(Grant::from).max().orElse(0);
        boolean allHaveAWitness = grants.stream()
                .filter(loss::mayBeForgotten)
                .map(Grant::client)
                .allMatch(holder -> hasAWitness(holder, loss.began().nanos(), breachedAt));
        return allHaveAWitness ? Standing.PROMISED : Standing.NO_WITNESS;
    }

    private boolean hasAWitness(String holder, long lostAt, long breachedAt) {
        long end = Math.max(lostAt, breachedAt);
        boolean wasListed = history.grants().stream()
                .anyMatch(grant -> grant.client().equals(holder)
                        && grant.requestedAt() > lostAt - LISTED_NANOS
                        && grant.from() < lostAt - LEARNING_NANOS);
        return history.nodes().stream()
                .anyMatch(node -> node.name().equals(holder)
                        ? node.wasSoundThroughout(new Span(lostAt, end))
                        : wasListed && node.wasSoundThroughout(new Span(lostAt - LEARNING_NANOS, end)));
    }
}
