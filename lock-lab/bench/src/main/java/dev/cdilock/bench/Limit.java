package dev.cdilock.bench;

import dev.cdilock.bench.Client.Mutex;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/** What a workload is held against, besides its peers: the same calls with the least locking that there can be. */
enum Limit {
    /** A {@code SET NX} and a {@code DEL} on the thread's own connection, with no renewal, token or queue. */
    BARE_LOCK("a bare lock"),
    NO_LOCK("one thread, no lock"),
    /** The transaction locks its row itself. */
    FOR_UPDATE("SELECT FOR UPDATE");

    private static final SetParams IF_FREE = SetParams.setParams().nx().px(10_000);

    final String title;

    Limit(String title) {
        this.title = title;
    }

    static Limit of(Load.Body body) {
        return switch (body) {
            case EMPTY -> BARE_LOCK;
            case GET_AND_SET -> NO_LOCK;
            case TRANSACTION -> FOR_UPDATE;
        };
    }

    Client connect(int port) {
        List<Jedis> connections = new CopyOnWriteArrayList<>();
        return new Client(
                (names, mode) -> {
                    if (this != BARE_LOCK) {
                        return Runnable::run;
                    }
                    Jedis redis = new Jedis(Subject.HOST, port);
                    connections.add(redis);
                    return bareLock(redis, "bare:" + names.get(0));
                },
                () -> connections.forEach(Jedis::close));
    }

    private static Mutex bareLock(Jedis redis, String key) {
        return body -> {
            if (redis.set(key, "held", IF_FREE) == null) {
                throw new IllegalStateException("A bare lock cannot wait, and " + key + " is taken");
            }
            body.run();
            redis.del(key);
        };
    }
}
