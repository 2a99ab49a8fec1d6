package dev.cdilock.bench;

import java.util.OptionalLong;

/** What a trial's threads do under their locks: each cycle reads a number, and writes the next. */
interface Work extends AutoCloseable {
    Work NONE = thread -> () -> {};

    static Work of(Load load, Nodes nodes) {
        return switch (load.body()) {
            case EMPTY -> NONE;
            case GET_AND_SET -> new RedisCounter(nodes.port());
            case TRANSACTION -> new Accounts(load, nodes);
        };
    }

    Runnable forThread(int thread);

    /** Returns the sum of the numbers, if there are any. It is less than the cycles if an update was lost. */
    default OptionalLong total() {
        return OptionalLong.empty();
    }

    @Override
    default void close() {}
}
