package dev.cdilock.testkit;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Who serves and follows what, as one node sees it. Two views are equal when they agree on that and on the epochs. */
record ClusterView(List<Member> members) {
    /**
     * @param follows the id of its primary, or "-"
     * @param epoch its configuration epoch; 0 for a replica
     * @param slots single slots and ranges such as "0-5460"
     */
    record Member(String id, int port, String follows, long epoch, List<String> slots) {
        /** Reads a line of {@code CLUSTER NODES}. */
        static Member parse(String line) {
            List<String> fields = List.of(line.split(" "));
            String address = fields.get(1);
            String follows = fields.get(3);
            return new Member(
                    fields.get(0),
                    Integer.parseInt(address.substring(address.indexOf(':') + 1, address.indexOf('@'))),
                    follows,
                    follows.equals("-") ? Long.parseLong(fields.get(6)) : 0,
                    fields.stream()
                            .skip(8)
                            .filter(slots -> !slots.startsWith("["))
                            .toList());
        }

        boolean serves(int slot) {
            return slots.stream().anyMatch(range -> {
                int dash = range.indexOf('-');
                int last = Integer.parseInt(range.substring(dash + 1));
                int first = dash < 0 ? last : Integer.parseInt(range.substring(0, dash));
                return first <= slot && slot <= last;
            });
        }
    }

    static ClusterView of(RedisServer node) {
        return new ClusterView(node.text("CLUSTER", "NODES")
                .lines()
                .map(Member::parse)
                .sorted(Comparator.comparing(Member::id))
                .toList());
    }

    Optional<Member> at(RedisServer node) {
        return members.stream().filter(member -> member.port() == node.port()).findFirst();
    }

    boolean isPrimary(RedisServer node) {
        return at(node).filter(member -> member.follows().equals("-")).isPresent();
    }

    boolean serves(RedisServer node, int slot) {
        return at(node).filter(member -> member.serves(slot)).isPresent();
    }

    boolean follows(RedisServer replica, RedisServer primary) {
        return at(replica).map(Member::follows).equals(at(primary).map(Member::id));
    }
}
