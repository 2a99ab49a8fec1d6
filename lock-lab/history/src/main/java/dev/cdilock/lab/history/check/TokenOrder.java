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

    static List<Finding> check(List<Grant> grants, List<DataLoss> losses) {
        List<Grant> byToken = grants.stream()
                .filter(grant -> grant.terms().exclusive())
                .sorted(Comparator.comparingLong(Grant::token))
                .toList();
        List<Finding> findings = new ArrayList<>();
        long[] firstReceipt = firstReceiptFromEachOn(byToken);
        for (int i = 0; i < byToken.size(); i++) {
            Grant lower = byToken.get(i);
            if (i > 0 && byToken.get(i - 1).token() == lower.token()) {
                findings.add(Finding.among(Rule.TOKEN_ORDER, false, byToken.subList(i - 1, i + 1)));
            }
            long lastCurrent = Math.max(lower.requestedAt(), lower.until());
            Finding worst = null;
            for (int j = i + 1; firstReceipt[j] < lastCurrent && (worst == null || worst.inLossWindow()); j++) {
                Grant higher = byToken.get(j);
                if (higher.from() < lastCurrent) {
                    boolean explained = losses.stream().anyMatch(loss -> loss.separates(lower, higher));
                    if (worst == null || !explained) {
                        worst = Finding.among(Rule.TOKEN_ORDER, explained, List.of(lower, higher));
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
