package dev.cdilock.cli;

import dev.cdilock.LockInspector.Holder;
import dev.cdilock.LockInspector.LockInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The holders that have one token, and that a release therefore removes together.
 *
 * @param count how many readers or permits it stands for
 */
record Grant(Holder holder, int count) {
    static List<Grant> of(LockInfo lock) {
        Map<Holder, Integer> counts = new LinkedHashMap<>();
        lock.holders().forEach(holder -> counts.merge(holder, 1, Integer::sum));
        return counts.entrySet().stream()
                .map(entry -> new Grant(entry.getKey(), entry.getValue()))
                .toList();
    }
}
