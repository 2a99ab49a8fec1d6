package dev.cdilock.lab.history.client;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.cdilock.LockSettings;
import dev.cdilock.Locks;
import dev.cdilock.lab.history.bank.Bank;
import dev.cdilock.lab.history.bank.Teller;
import dev.cdilock.lab.history.journal.Board;
import dev.cdilock.lab.history.journal.FencedRegister;
import dev.cdilock.lab.history.journal.Journal;
import dev.cdilock.redis.RedisLocks;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.SplittableRandom;
import redis.clients.jedis.exceptions.JedisException;

/** A client process: one node and its workers. It ends when the checker does. */
public final class ClientMain {
    private static final System.Logger LOG = System.getLogger(ClientMain.class.getName());

    private static volatile Runnable closeNode = () -> {};
    private static volatile boolean isStopping;

    private ClientMain() {}

    public static void main(String[] args) throws InterruptedException, SQLException {
        Launch launch = Launch.parse(args);
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> noteSurprise(launch, thread, e));
        new Thread(ClientMain::endWithTheChecker, "lifeline").start();
        Stalls stalls = new Stalls();
        new Thread(stalls::measure, "stalls").start();
        LOG.log(
                Level.INFO,
                "The lock is from {0}",
                RedisLocks.class.getProtectionDomain().getCodeSource().getLocation());

        SplittableRandom random = new SplittableRandom(launch.seed());
        Object client = connect(launch);
        LockSettings settings = launch.settings().toLockSettings();
        String database = System.getenv(Bank.URL_VARIABLE);
        Teller teller = database == null ? null : new Teller(client, settings, database, random.split());
        Locks locks;
        if (teller == null) {
            RedisLocks own = ClientKind.builderOn(client).settings(settings).build();
            closeNode = own::close;
            locks = own;
        } else {
            closeNode = teller::close;
            locks = teller.locks();
        }
        Worker.Node node = new Worker.Node(
                locks,
                new Journal(launch.folder(), launch.name()),
                new FencedRegister(launch.folder()),
                new Board(launch.folder()),
                stalls,
                teller);
        for (int number = 0; number < Role.WORKERS.size(); number++) {
            Workload workload =
                    new Workload(Role.WORKERS.get(number), launch.settings().strict(), random.split());
            new Thread(new Worker(number, node, workload, random.split()), "worker-" + number).start();
        }
    }

    /** Sentinel and Cluster clients connect in their constructors, and a fault may be in the way. */
    private static Object connect(Launch launch) throws InterruptedException {
        while (true) {
            try {
                return launch.kind().newClient(launch.entryPorts(), launch.masterName(), launch.proxies());
            } catch (JedisException e) {
                LOG.log(Level.INFO, "Could not make the client yet: {0}", e.toString());
                Thread.sleep(100);
            }
        }
    }

    /** A byte from the checker asks for an orderly stop. */
    private static void endWithTheChecker() {
        try {
            if (System.in.read() >= 0) {
                isStopping = true;
                closeNode.run();
            }
        } catch (IOException e) {
            LOG.log(Level.INFO, "The pipe from the checker broke", e);
        }
        Runtime.getRuntime().halt(0);
    }

    private static synchronized void noteSurprise(Launch launch, Thread thread, Throwable surprise) {
        // The workers go on calling a node that is closed.
        if (isStopping) {
            return;
        }
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(launch.surprises(), CREATE, APPEND))) {
            out.print(launch.name() + ", thread " + thread.getName() + ": ");
            surprise.printStackTrace(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
