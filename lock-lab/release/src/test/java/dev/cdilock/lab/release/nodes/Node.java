package dev.cdilock.lab.release.nodes;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A node of either release. It names no class of the library, since each release has its own copy of those. */
public interface Node extends AutoCloseable {
    /** Waits in the background for as long as a test can last. */
    CompletableFuture<Held> ask(Request request);

    /** Asks once. */
    Optional<Held> tryNow(Request request);

    String fillOnce(String name, Supplier<Optional<String>> lookup, Supplier<String> loadAndStore);

    /** Stands for election, and leads until the result is closed. */
    AutoCloseable lead(String name, Runnable termBegins);

    List<Holder> holders(String name);

    int waiters(String name);

    List<String> listedNames();

    boolean forceRelease(String name, long token);

    @Override
    void close();

    enum Mode {
        EXCLUSIVE,
        FAIR,
        SHARED,
        PERMITS,
        SEVERAL_NAMES
    }

    /** With {@link Mode#SEVERAL_NAMES}, it takes another name along with this one. */
    record Request(String name, Mode mode, Duration lease, Duration minHold, int permits, int take) {
        /** Longer than any wait of a test, so that nobody gets in because a lease ran out. */
        private static final Duration LONG_LEASE = Duration.ofMinutes(5);

        /** With {@link Mode#PERMITS}, it asks for one of two. */
        static Request of(String name, Mode mode) {
            return new Request(name, mode, LONG_LEASE, Duration.ZERO, mode == Mode.PERMITS ? 2 : 1, 1);
        }

        static Request taking(int take, int permits, String name) {
            return new Request(name, Mode.PERMITS, LONG_LEASE, Duration.ZERO, permits, take);
        }

        Request withLease(Duration lease) {
            return new Request(name, mode, lease, minHold, permits, take);
        }

        Request withMinHold(Duration minHold) {
            return new Request(name, mode, lease, minHold, permits, take);
        }
    }

    interface Held {
        long token();

        boolean isValid();

        void downgrade();

        void release();
    }

    record Holder(String node, String method, String mode, long token) {}
}
