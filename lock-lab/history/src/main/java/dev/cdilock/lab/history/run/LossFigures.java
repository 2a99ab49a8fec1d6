package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.check.DataLoss;
import dev.cdilock.lab.history.check.History;
import dev.cdilock.lab.history.journal.Grant;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * How much the data losses of a run put at stake. Two live primaries are left out.
 *
 * @param leasesStruck seen valid both before and after a loss
 * @param leasesKept those of them that the new primary must have renewed or given back
 */
record LossFigures(long count, long leasesStruck, long leasesKept) {
    static LossFigures of(History history) {
        List<DataLoss> losses = history.losses().stream()
                .filter(loss -> loss.kind() != DataLoss.Kind.TWO_PRIMARIES)
                .toList();
        List<Grant> struck = matching(history.grants(), losses, DataLoss::struck);
        return new LossFigures(
                losses.size(),
                struck.size(),
                matching(struck, losses, DataLoss::wasOutlivedBy).size());
    }

    private static List<Grant> matching(List<Grant> grants, List<DataLoss> losses, BiPredicate<DataLoss, Grant> test) {
        return grants.stream()
                .filter(grant -> losses.stream().anyMatch(loss -> test.test(loss, grant)))
                .toList();
    }
}
