package dev.cdilock.internal.simulation;

import static dev.cdilock.internal.simulation.World.MICROS;
import static dev.cdilock.internal.simulation.World.SECONDS;

import dev.cdilock.internal.store.Renewal;
import java.util.function.Supplier;

/** What the {@code redis} package does about a new primary, for all nodes of a run. */
final class SimulatedRecovery {
    enum Mode {
        OFF,
        DEFAULT,
        STRICT
    }

    /** Like the real one, it is shorter than the time between two renewals of a long lease. */
    private static final long DEFAULT_WINDOW = 7 * SECONDS / 10;

    final Mode mode;
    private final World world;
    private final MemoryRedis redis;
    private Window recorded = new Window(0, 0, 0);

    /** Its instants are on Redis's clock. {@code losses} stands for the primary's identity. */
    private record Window(int losses, long opened, long ends) {}

    SimulatedRecovery(Mode mode, World world, MemoryRedis redis) {
        this.mode = mode;
        this.world = world;
        this.redis = redis;
    }

    /** One node's knowledge. */
    final class Connection {
        private Window window = recorded;
        private long greetedAt = Long.MIN_VALUE;
        private long recoversUntil;

        /** Greets the primary, and returns whether it is new to the node. */
        boolean greet(long nodeTime) {
            if (isOpen(window.losses())) {
                return false;
            }
            long now = world.micros();
            if (recorded.losses() != redis.losses()) {
                long length = mode == Mode.STRICT ? Workload.LONGEST_LEASE : DEFAULT_WINDOW;
                recorded = new Window(redis.losses(), now, now + length / MICROS);
            }
            window = recorded;
            greetedAt = nodeTime;
            recoversUntil = world.now() + Math.max(0, window.ends() - Math.max(now, window.opened()) + 1) * MICROS;
            return true;
        }

        int number() {
            return window.losses();
        }

        /** Without recovery a connection outlives a loss, as it does a {@code FLUSHALL}. */
        boolean isOpen(int number) {
            return mode == Mode.OFF || number == redis.losses();
        }

        boolean isRecovering() {
            return world.now() < recoversUntil;
        }

        long greetedAt() {
            return greetedAt;
        }

        /** Returns the script's run. */
        Supplier<Object> reclaim(String name, Renewal renewal) {
            Window now = window;
            return () -> redis.reclaim(name, renewal, now.opened(), now.ends());
        }
    }
}
