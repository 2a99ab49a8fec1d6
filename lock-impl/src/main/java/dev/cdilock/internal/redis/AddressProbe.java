package dev.cdilock.internal.redis;

import dev.cdilock.internal.time.Scheduler;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Looks now and then at where a standalone Redis's address leads. If it has moved and the old server is still writable,
 * the open connections would never show it.
 */
final class AddressProbe implements Runnable {
    private static final long PERIOD = TimeUnit.SECONDS.toNanos(15);

    private final Topology topology;
    private final Greeter greeter;
    private final Scheduler scheduler;
    private final Consumer<String> onIdentity;
    private long probedAt;

    AddressProbe(Topology topology, Greeter greeter, Scheduler scheduler, Consumer<String> onIdentity) {
        this.topology = topology;
        this.greeter = greeter;
        this.scheduler = scheduler;
        this.onIdentity = onIdentity;
    }

    /** Call it often, on one thread that may block. */
    @Override
    @SuppressWarnings("EmptyCatch") // an address that leads nowhere is no reason to leave a server that answers
    public void run() {
        if (scheduler.now() - probedAt < PERIOD || !topology.primaries().contains(Topology.UNNAMED)) {
            return;
        }
        try {
            ServerInfo found = greeter.probe(Topology.UNNAMED);
            if (found != null && !found.isReadOnlyReplica()) {
                onIdentity.accept(found.identity());
            }
        } catch (Exception unreachable) {
        } finally {
            probedAt = scheduler.now();
        }
    }
}
