package dev.cdilock.lab.history.run;

import dev.cdilock.lab.history.check.DataLoss.Kind;
import dev.cdilock.lab.history.journal.Names;
import dev.cdilock.lab.support.Folders;
import dev.cdilock.testkit.RedisServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

/** One Redis with an append-only file, so that it can be restarted both with and without its data. */
final class StandaloneServer implements Servers {
    private final RedisServer redis =
            RedisServer.start("--appendonly", "yes", "--appendfsync", "no", "--auto-aof-rewrite-min-size", "8mb");
    private final Losses losses;

    StandaloneServer(Losses losses) {
        this.losses = losses;
    }

    @Override
    public List<RedisServer> all() {
        return List.of(redis);
    }

    @Override
    public List<Integer> entryPorts() {
        return List.of(redis.port());
    }

    @Override
    public List<Fault> faults(List<Client> clients) {
        List<Fault> faults = new ArrayList<>(Servers.commonFaults(random -> redis));
        // Redis writes to the file before it replies, so this loses nothing and excuses nothing.
        faults.add(new Fault("Redis restarted with its data", 2, Fault.lasting(0, 500, redis::kill, redis::restart)));
        faults.add(Fault.dataLoss("Redis restarted empty", 2, this::restartEmpty));
        faults.add(Fault.dataLoss("Redis flushed", 1, random -> losses.flush(redis, Names.ALL)));
        faults.add(Fault.dataLoss("Redis restarted empty twice in one window", 1, random -> {
            restartEmpty(random);
            Thread.sleep(random.nextInt(50, 1_200));
            return restartEmpty(random);
        }));
        return faults;
    }

    @Override
    public void close() {
        redis.close();
    }

    private boolean restartEmpty(SplittableRandom random) throws InterruptedException {
        return Fault.lasting(0, 200, this::killAndErase, redis::restart).inject(random);
    }

    private void killAndErase() {
        List<?> setting = (List<?>) Objects.requireNonNull(redis.command("CONFIG", "GET", "dir"));
        Path folder = Path.of(String.valueOf(setting.get(1)));
        losses.kill(Kind.EMPTIED, redis, Names.ALL);
        // A file up to Redis 6.2, a folder since.
        Folders.delete(folder.resolve("appendonly.aof"));
        Folders.delete(folder.resolve("appendonlydir"));
    }
}
