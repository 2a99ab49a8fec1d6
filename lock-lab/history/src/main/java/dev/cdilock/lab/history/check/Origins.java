package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import dev.cdilock.lab.history.journal.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds how early Redis may have made the grant that a caller holds. A node lets readers join an earlier caller's grant,
 * and passes permits on, and neither has a token that would show it.
 */
final class Origins {
    private static final long READERS_JOIN_NANOS = 50_000_000;
    private static final long PERMITS_PASS_NANOS = 20_000_000;

    private final List<Grant> grants;
    private final Map<Grant, Grant> known = new HashMap<>();

    Origins(List<Grant> grants) {
        this.grants = grants;
    }

    /** Returns the grant as asked for when the earliest caller that may have shared with it asked. */
    Grant backdate(Grant grant) {
        return grant.terms().exclusive() ? grant : known.computeIfAbsent(grant, this::search);
    }

    private Grant search(Grant grant) {
        Terms terms = grant.terms();
        long since = grant.requestedAt() - (terms.shared() ? READERS_JOIN_NANOS : PERMITS_PASS_NANOS);
        long earliest = grants.stream()
                .filter(other -> other.from() >= since && other.requestedAt() < grant.requestedAt())
                .filter(other ->
                        other.client().equals(grant.client()) && other.name().equals(grant.name()))
                .filter(other -> other.terms().permits() == terms.permits()
                        && other.terms().lease() == terms.lease())
                .mapToLong(Grant::requestedAt)
                .min()
                .orElse(grant.requestedAt());
        return new Grant(
                grant.client(),
                grant.name(),
                terms,
                grant.token(),
                earliest,
                grant.from(),
                grant.until(),
                grant.filled());
    }
}
