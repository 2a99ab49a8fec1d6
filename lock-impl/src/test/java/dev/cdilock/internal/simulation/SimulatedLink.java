package dev.cdilock.internal.simulation;

import static dev.cdilock.internal.redis.connect.Topology.UNNAMED;

import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.recovery.Greeting;
import dev.cdilock.internal.redis.recovery.Recovery;
import dev.cdilock.internal.redis.recovery.Renewals;
import dev.cdilock.internal.redis.recovery.RollCall;
import dev.cdilock.internal.redis.recovery.Window;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.time.Scheduler;
import java.util.function.Function;

/** One node's connection to the {@link SimulatedPrimary}, and the product's own recovery on it. */
final class SimulatedLink {
    final Recovery recovery;

    private final SimulatedPrimary primary;
    private final Scheduler scheduler;
    private final Limits limits;
    private final RollCall rollCall;
    private Socket socket = new Socket(-1, Greeting.NONE);

    final class Socket {
        final Greeting greeting;
        private final int restarts;
        private boolean isCut;

        private Socket(int restarts, Greeting greeting) {
            this.restarts = restarts;
            this.greeting = greeting;
        }

        /** A request that is on its way arrives even if the node has cut the connection. */
        boolean reachesTheServer() {
            return restarts == primary.restarts();
        }

        boolean isCut() {
            return isCut;
        }

        void cut() {
            isCut = true;
        }
    }

    SimulatedLink(
            String node, SimulatedPrimary primary, Scheduler scheduler, Pushes pushes, Function<Call, Outbox> queue) {
        this.primary = primary;
        this.scheduler = scheduler;
        limits = Limits.of(primary.settings());
        recovery = Recovery.of(
                node,
                primary,
                primary.settings(),
                scheduler,
                pushes::hasReclaimed,
                (address, identity) -> scheduler.at(0, pushes::primaryChanged));
        rollCall = new RollCall(UNNAMED, recovery.roster(), limits, scheduler, queue, gone -> {
            if (gone.equals(socket.greeting.window())) {
                socket.cut();
            }
        });
    }

    Socket socket() {
        return socket;
    }

    /** Returns the connection, which is a new one if the last has ended. */
    Socket connect() {
        if (socket.isCut || !socket.reachesTheServer()) {
            socket.cut();
            try {
                Greeting greeting =
                        recovery.handshake().greet(UNNAMED, recovery.handshake().open(UNNAMED));
                socket = new Socket(primary.restarts(), greeting);
            } catch (Exception e) {
                throw new AssertionError("The handshake failed", e);
            }
        }
        return socket;
    }

    /** What the timer does five times a second. */
    void watch() {
        Window window = connect().greeting.window();
        if (window != null) {
            rollCall.runIfDue(window, scheduler.now());
        }
    }

    Renewals renewals(Function<Call, Outbox> queue) {
        return new Renewals(recovery.primaries(), limits, scheduler, queue);
    }
}
