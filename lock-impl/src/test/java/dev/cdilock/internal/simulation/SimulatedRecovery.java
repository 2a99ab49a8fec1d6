package dev.cdilock.internal.simulation;

import static dev.cdilock.internal.simulation.World.MICROS;
import static dev.cdilock.internal.simulation.World.SECONDS;

import dev.cdilock.internal.store.Renewal;
import java.util.HashSet;
import java.util.Set;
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
    private final Set<Connection> roster = new HashSet<>();
    private Window recorded = new Window(0, 0, 0);

    /** Its instants are on Redis's clock. {@code losses} stands for the primary's identity. */
    private final class Window {
        final int losses;
        final long opened;
        final Set<Connection> awaited = new HashSet<>(roster);
        long ends;
        boolean closed;

        Window(int losses, long opened, long ends) {
            this.losses = losses;
            this.opened = opened;
            this.ends = ends;
        }

        /** Does what {@code roster.lua} does, with the longest lease in place of 10 s. Returns whether it is open. */
        boolean callRoll() {
            long at = Math.max(world.micros(), opened);
            if (!closed && !awaited.isEmpty()) {
                ends = Math.max(ends, Math.min(opened + Workload.LONGEST_LEASE / MICROS, at + DEFAULT_WINDOW / MICROS));
            }
            closed |= at >= ends;
            return !closed;
        }
    }

    SimulatedRecovery(Mode mode, World world, MemoryRedis redis) {
        this.mode = mode;
        this.world = world;
        this.redis = redis;
    }

    /** One node's knowledge. Every node knows of all others, which is the condition of the default promise. */
    final class Connection {
        private Window window = recorded;
        private long greetedAt = Long.MIN_VALUE;
        private long recoversUntil;
        private long ends;

        Connection() {
            roster.add(this);
        }

        /** Gives the node's word, and learns whether the window has closed. */
        void callRoll(boolean hasReclaimed) {
            if (hasReclaimed) {
                window.awaited.remove(this);
            }
            if (!window.callRoll()) {
                recoversUntil = 0;
            }
            ends = window.ends;
        }

        /** Greets the primary, and returns whether it is new to the node. */
        boolean greet(long nodeTime) {
            if (isOpen(window.losses)) {
                return false;
            }
            long now = world.micros();
            if (recorded.losses != redis.losses()) {
                long length = mode == Mode.STRICT ? Workload.LONGEST_LEASE : DEFAULT_WINDOW;
                recorded = new Window(redis.losses(), now, now + length / MICROS);
            }
            window = recorded;
            greetedAt = nodeTime;
            recoversUntil = world.now() + Workload.LONGEST_LEASE + MICROS;
            callRoll(false);
            return true;
        }

        int number() {
            return window.losses;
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
            long opened = window.opened;
            long knownEnd = ends;
            return () -> redis.reclaim(name, renewal, opened, knownEnd);
        }
    }
}
