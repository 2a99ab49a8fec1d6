package dev.cdilock.internal.redis.recovery;

import dev.cdilock.internal.redis.script.Replies;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code INFO} says of a server's life.
 *
 * @param identity changes when the server restarts or is promoted, and so may have lost locks
 * @param promotedFrom the replication id of the primary that it took over from, or null
 * @param text the whole reply
 */
public record ServerInfo(
        String identity, String replicationId, @Nullable String promotedFrom, boolean isReadOnlyReplica, String text) {
    /**
     * Tells whether a server that had one identity and now has the other has kept its locks. A promoted server forgets
     * its promotion when its replication backlog expires.
     */
    static boolean continues(String earlier, String later) {
        return earlier.equals(later) || earlier.startsWith(later + "-");
    }

    /** Stands for a server that shows no identity, or several. {@code text} is what it does show. */
    static ServerInfo hidden(String text) {
        return new ServerInfo("?", "", null, false, text);
    }

    /** Tells whether the test kit has only just made this server, which it shows in the name of its configuration file. */
    boolean isNewInTheTestKit() {
        return promotedFrom == null && text.contains("cdilock-testkit-first-start.conf");
    }

    /** Returns null if the server hides its identity. */
    public static @Nullable ServerInfo parse(@Nullable Object reply) {
        Map<String, String> fields = new HashMap<>();
        String text = Replies.text(reply);
        text.lines().forEach(line -> {
            int colon = line.indexOf(':');
            fields.put(line.substring(0, Math.max(0, colon)), line.substring(colon + 1));
        });
        String runId = fields.getOrDefault("run_id", "");
        String replicationId = fields.getOrDefault("master_replid", "");
        String earlierId = fields.getOrDefault("master_replid2", "");
        boolean isReplica = "slave".equals(fields.get("role"));
        boolean wasPromoted = !isReplica && !earlierId.matches("0*");
        // The replication id alone also changes when a first replica attaches, which loses nothing.
        String identity = runId.isEmpty() ? replicationId : wasPromoted ? runId + "-" + replicationId : runId;
        return identity.isEmpty()
                ? null
                : new ServerInfo(
                        identity,
                        replicationId,
                        wasPromoted ? earlierId : null,
                        isReplica && "1".equals(fields.get("slave_read_only")),
                        text);
    }
}
