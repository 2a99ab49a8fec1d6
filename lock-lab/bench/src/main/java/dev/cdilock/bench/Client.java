package dev.cdilock.bench;

import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.BiFunction;

/**
 * One node of a subject: a client instance with its own connections and threads.
 *
 * @param mutexes finds a lock by names and mode; a worker does so once, so no subject pays for its look-up
 */
record Client(BiFunction<List<String>, Mode, Mutex> mutexes, Runnable shutdown) implements AutoCloseable {
    @Override
    public void close() {
        shutdown.run();
    }

    /** Takes a lock, runs the body and releases. */
    interface Mutex {
        void around(Runnable body);

        static Mutex of(Lock lock) {
            return body -> {
                lock.lock();
                try {
                    body.run();
                } finally {
                    lock.unlock();
                }
            };
        }
    }
}
