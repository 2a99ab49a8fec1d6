package dev.cdilock.internal.redis.recovery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;

/**
 * The nodes that this node knows of, and its own entry in each primary's list of them.
 *
 * <p>A primary that loses its data loses that list too. So each node keeps a copy and gives it to the next primary,
 * whose window then waits until every node in it has reclaimed its leases, or has had the time to lose them.
 */
public final class Roster {
    /** How far a window that waits for a node is extended at a time. */
    private static final long STEP_MILLIS = 1_500;

    /** A copy that is this much older than another primary's is of a primary that has gone. */
    private static final long OUTDATED = MILLISECONDS.toNanos(Store.COVERED_MILLIS);

    private final String nodeId;
    private final Keys keys;
    private final String step;
    private final BooleanSupplier hasReclaimed;
    private final Map<HostAndPort, Copy> copies = new HashMap<>();
    private volatile boolean hasLeft;

    /** {@code missingSince} has the nodes that only others have told this primary of, also before it was emptied. */
    private record Copy(String version, List<String> nodes, Map<String, Long> missingSince, long readAt) {
        /** A node that has stayed away for this long has no lease left, and must not hold up window after window. */
        Stream<String> nodesToAwait() {
            return nodes.stream().filter(node -> readAt - missingSince.getOrDefault(node, readAt) <= OUTDATED);
        }
    }

    Roster(String nodeId, Keys keys, LockSettings settings, BooleanSupplier hasReclaimed) {
        this.nodeId = nodeId;
        this.keys = keys;
        this.hasReclaimed = hasReclaimed;
        step = Long.toString(Math.min(STEP_MILLIS, settings.recoveryWindow().toMillis()));
    }

    /** {@code tellsOfOthers} is whether a window should wait for the nodes that this one knows of. */
    CommandArguments greeting(int bucket, String identity, long windowMillis, boolean tellsOfOthers) {
        return Script.GREET.command(
                keys.recordOf(bucket),
                keys.rosterOf(bucket),
                identity,
                Long.toString(windowMillis),
                nodeId,
                step,
                tellsOfOthers ? nodes() : "");
    }

    CommandArguments rollCall(HostAndPort address, Window window, long now) {
        String state = hasLeft ? "left" : window.isOpen(now) && hasReclaimed.getAsBoolean() ? "reclaimed" : "here";
        return Script.ROLL_CALL.command(
                window.key, keys.rosterOf(window.bucket), window.mark, nodeId, state, step, versionAt(address));
    }

    /** Makes every later roll call take this node off the list. It must have no valid lease. */
    public void leave() {
        hasLeft = true;
    }

    /** Takes the reply of either script. */
    synchronized void read(HostAndPort address, List<?> reply, long now) {
        String listed = Replies.text(reply.get(4)).strip();
        Copy before = copies.getOrDefault(address, new Copy("", List.of(), Map.of(), now));
        if (listed.isEmpty()) {
            copies.put(address, new Copy(before.version(), before.nodes(), before.missingSince(), now));
        } else {
            List<String> nodes = new ArrayList<>();
            Map<String, Long> missingSince = new HashMap<>();
            for (String word : listed.split(" ", -1)) {
                String node = word.replace("?", "");
                nodes.add(node);
                if (word.startsWith("?")) {
                    missingSince.put(node, before.missingSince().getOrDefault(node, now));
                }
            }
            copies.put(address, new Copy(Replies.text(reply.get(3)), nodes, missingSince, now));
        }
        copies.values().removeIf(copy -> now - copy.readAt() > OUTDATED);
    }

    private synchronized String versionAt(HostAndPort address) {
        Copy copy = copies.get(address);
        return copy == null ? "" : copy.version();
    }

    private synchronized String nodes() {
        return copies.values().stream().flatMap(Copy::nodesToAwait).distinct().collect(Collectors.joining(" "));
    }
}
