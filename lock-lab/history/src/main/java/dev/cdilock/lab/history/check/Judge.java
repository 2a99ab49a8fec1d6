package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.check.DataLoss.Kind;
import dev.cdilock.lab.history.journal.Grant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Says whether a breach falls inside the conditions of the run's promise. Where it cannot tell, it excuses. */
final class Judge {
    private final History history;
    private final Origins origins;
    private final Map<DataLoss, Set<String>> acquaintances = new HashMap<>();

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
        return mildest(loss -> loss.mayRepeat(name, token), List.of());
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

    /** The promise is to a holder that reaches the new primary, if a node that knew the old one gets there first. */
    private Standing onDefaultSettings(DataLoss loss, List<Grant> grants) {
        long breachedAt = grants.stream().mapToLong(Grant::from).max().orElseThrow();
        Span recovery =
                new Span(loss.began().nanos(), Math.max(breachedAt, loss.ended().nanos()));
        Set<String> knewIt = acquaintances.computeIfAbsent(loss, this::nodesServedBy);
        if (history.nodes().stream()
                .anyMatch(node -> node.life().overlaps(recovery) && !knewIt.contains(node.name()))) {
            return Standing.NEW_NODE;
        }
        Set<String> holders =
                grants.stream().filter(loss::mayBeForgotten).map(Grant::client).collect(Collectors.toSet());
        boolean cutOff = history.nodes().stream()
                .filter(node -> holders.contains(node.name()))
                .anyMatch(node -> node.faults().stream().anyMatch(recovery::overlaps));
        return cutOff ? Standing.HOLDER_CUT_OFF : Standing.PROMISED;
    }

    /** Returns the nodes that had a grant from the old primary, and so surely knew it. */
    private Set<String> nodesServedBy(DataLoss loss) {
        long end = loss.began().nanos();
        long start = history.losses().stream()
                .filter(earlier -> earlier.names().stream().anyMatch(loss.names()::contains))
                .mapToLong(earlier -> earlier.ended().nanos())
                .filter(time -> time < end)
                .max()
                .orElse(Long.MIN_VALUE);
        return history.grants().stream()
                .filter(grant -> grant.requestedAt() > start && grant.from() <= end)
                .filter(grant -> loss.names().contains(grant.name()))
                .map(Grant::client)
                .collect(Collectors.toSet());
    }
}
