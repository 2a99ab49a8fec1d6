package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * {@link Rule#TOKEN_ORDER}: once a token has been received, no lower one is valid or asked for. That also judges grants
 * that their holder never saw valid.
 */
final class TokenOrder {
    private TokenOrder() {}

    static List<Finding> check(List<Grant> grants, Judge judge) {
        List<Grant> byToken = grants.stream()
                .filter(grant -> grant.terms().exclusive())
                .sorted(Comparator.comparingLong(Grant::token))
                .toList();
        List<Finding> findings = new ArrayList<>();
        long[] firstReceipt = firstReceiptFromEachOn(byToken);
        for (int i = 0; i < byToken.size(); i++) {
            Grant lower = byToken.get(i);
            if (i > 0 && byToken.get(i - 1).token() == lower.token()) {
                Standing standing = judge.ofRepeatedToken(lower.name(), lower.token());
                findings.add(Finding.among(Rule.TOKEN_ORDER, standing, byToken.subList(i - 1, i + 1)));
            }
            long lastCurrent = Math.max(lower.requestedAt(), lower.until());
            Finding worst = null;
            for (int j = i + 1; firstReceipt[j] < lastCurrent && (worst == null || !worst.isViolation()); j++) {
                Grant higher = byToken.get(j);
                if (higher.from() < lastCurrent) {
                    Standing standing = judge.ofPair(lower, higher);
                    if (worst == null || standing.isViolation()) {
                        worst = Finding.among(Rule.TOKEN_ORDER, standing, List.of(lower, higher));
                    }
                }
            }
            if (worst != null) {
                findings.add(worst);
            }
        }
        return findings;
    }

    private static long[] firstReceiptFromEachOn(List<Grant> byToken) {
        long[] first = new long[byToken.size() + 1];
        first[byToken.size()] = Long.MAX_VALUE;
        for (int i = byToken.size() - 1; i >= 0; i--) {
            first[i] = Math.min(first[i + 1], byToken.get(i).from());
        }
        return first;
    }
}
