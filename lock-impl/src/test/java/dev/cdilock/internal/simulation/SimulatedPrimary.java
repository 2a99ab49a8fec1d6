package dev.cdilock.internal.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Replies;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Connection;
import redis.clients.jedis.HostAndPort;

/** The run's Redis as the real recovery code meets it: a server with an identity, a record and a roster. */
final class SimulatedPrimary implements Topology {
    /** Like the real one, it is shorter than the time between two renewals of a long lease. */
    private static final Duration DEFAULT_WINDOW = Duration.ofMillis(700);

    enum Recovery {
        OFF,
        DEFAULT,
        STRICT
    }

    final Recovery recovery;
    final MemoryRoster roster;
    private int restarts;

    SimulatedPrimary(Recovery recovery, World world) {
        this.recovery = recovery;
        roster = new MemoryRoster(world::micros);
        // It has been running for a while, so the run starts with no window.
        roster.greet(List.of("run0", "0", "gone", "0", ""));
        roster.rollCall(List.of("run0", "gone", "left", "0", ""));
    }

    LockSettings settings() {
        Duration window = switch (recovery) {
            case OFF -> Duration.ZERO;
            case DEFAULT -> DEFAULT_WINDOW;
            case STRICT -> Duration.ofNanos(Workload.LONGEST_LEASE);
        };
        return LockSettings.defaults().withRecoveryWindow(window).withStrictRecovery(recovery == Recovery.STRICT);
    }

    /** Ends every connection, and gives the server a new identity. */
    void restart() {
        restarts++;
    }

    int restarts() {
        return restarts;
    }

    /** Runs {@code INFO}, or either script of the roster. They differ in their second argument, a number in a greeting. */
    Object run(CommandArguments command) {
        List<String> words = new ArrayList<>();
        command.forEach(word -> words.add(word.getRaw().length > 1_000 ? "a script" : Replies.text(word.getRaw())));
        if (words.get(0).equals("INFO")) {
            return ("run_id:run" + restarts).getBytes(UTF_8);
        }
        List<String> arguments = words.subList(5, words.size());
        return Character.isDigit(arguments.get(1).charAt(0)) ? roster.greet(arguments) : roster.rollCall(arguments);
    }

    @Override
    public HostAndPort primary(int bucket) {
        return UNNAMED;
    }

    @Override
    public List<HostAndPort> primaries() {
        return List.of(UNNAMED);
    }

    /** A handshake takes no time. */
    @Override
    public Connection connect(HostAndPort address) {
        Queue<Object> replies = new ArrayDeque<>();
        return new Connection() {
            @Override
            public void sendCommand(CommandArguments command) {
                replies.add(run(command));
            }

            @Override
            public List<Object> getMany(int count) {
                return List.of();
            }

            @Override
            public Object getUnflushedObject() {
                return replies.remove();
            }
        };
    }
}
