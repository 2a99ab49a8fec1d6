package dev.cdilock.lab.history.check;

import dev.cdilock.lab.history.journal.Grant;
import dev.cdilock.lab.history.journal.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * All that happened in a run.
 *
 * @param writes by name, in the order in which the register accepted them
 */
public record History(
        List<Grant> grants, Map<String, List<Write>> writes, List<DataLoss> losses, List<Node> nodes, Promise promise) {
    /** Applies the rules that can be judged afterwards, name by name. */
    public List<Finding> check() {
        List<Finding> findings = new ArrayList<>();
        Judge judge = new Judge(this);
        Map<String, List<Grant>> byName = grants.stream()
                .sorted(Comparator.comparingLong(Grant::from))
                .collect(Collectors.groupingBy(Grant::name, TreeMap::new, Collectors.toList()));
        for (List<Grant> byStart : byName.values()) {
            findings.addAll(Exclusion.check(byStart, judge));
            findings.addAll(MinHold.check(byStart, judge));
            findings.addAll(TokenOrder.check(byStart, judge));
            findings.addAll(SingleLoad.check(byStart, judge));
        }
        writes.forEach((name, accepted) -> findings.addAll(lostUpdates(name, accepted, judge)));
        return findings;
    }

    /**
     * Every writer adds one to what it read. No data loss excuses a miss, as that is what the fence is for, unless two
     * live primaries gave both writers the same token.
     */
    private static List<Finding> lostUpdates(String name, List<Write> accepted, Judge judge) {
        List<Finding> findings = new ArrayList<>();
        Write previous = new Write(0, 0);
        for (Write write : accepted) {
            if (write.value() != previous.value() + 1) {
                Standing standing = write.token() == previous.token()
                        ? judge.ofRepeatedToken(name, write.token())
                        : Standing.UNEXPLAINED;
                findings.add(
                        new Finding(Rule.NO_LOST_UPDATE, standing, name + ": " + write + " came after " + previous));
            }
            if (write.token() < previous.token()) {
                findings.add(Finding.violation(Rule.TOKEN_ORDER, name + ": " + write + " came after " + previous));
            }
            previous = write;
        }
        return findings;
    }
}
