package dev.cdilock.lab.history.check;

import java.util.List;

/**
 * One client JVM.
 *
 * @param name as in its grants
 * @param faults when it or its links were under a fault
 */
public record Node(String name, Span life, List<Span> faults) {
    boolean wasSoundThroughout(Span time) {
        return life.from() <= time.from()
                && life.until() >= time.until()
                && faults.stream().noneMatch(time::overlaps);
    }
}
