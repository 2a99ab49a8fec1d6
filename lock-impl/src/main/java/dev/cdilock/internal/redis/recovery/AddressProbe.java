package dev.cdilock.internal.redis.recovery;

import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.time.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Looks now and then at where a standalone Redis's address leads. If it has moved and the old server is still writable,
 * the open connections would never show it.
 */
public final class AddressProbe implements Runnable {
    public static final long PERIOD = TimeUnit.SECONDS.toNanos(15);

    /** Nothing can end a probe that hangs in the application's client, so their number is bounded. */
    private static final int MOST_AT_ONCE = 4;

    private final Topology topology;
    private final PrimaryHandshake handshake;
    private final Threads threads;
    private final Consumer<String> onIdentity;
    private final List<Thread> running = new ArrayList<>();

    public AddressProbe(Topology topology, PrimaryHandshake handshake, Threads threads, Consumer<String> onIdentity) {
        this.topology = topology;
        this.handshake = handshake;
        this.threads = threads;
        this.onIdentity = onIdentity;
    }

    /** For the timer thread. Each probe has a thread of its own, so one that hangs delays nothing. */
    @Override
    public void run() {
        running.removeIf(thread -> !thread.isAlive());
        if (running.size() < MOST_AT_ONCE && topology.primaries().contains(Topology.UNNAMED)) {
            running.add(threads.start("probe", this::probe));
        }
    }

    @SuppressWarnings("EmptyCatch") // an address that leads nowhere is no reason to leave a server that answers
    private void probe() {
        try {
            ServerInfo found = handshake.probe(Topology.UNNAMED);
            if (found != null && !found.isReadOnlyReplica()) {
                onIdentity.accept(found.identity());
            }
        } catch (Exception unreachable) {
        }
    }
}
