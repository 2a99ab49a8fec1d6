package dev.cdilock.testkit;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A TCP proxy on 127.0.0.1 that understands RESP2 and RESP3, though not through TLS, and breaks the link to a Redis on
 * demand. Thread-safe.
 *
 * <p>It does only what a network can: no message overtakes another on its connection, and none goes missing from the
 * middle. Rules see a command as the list of its name and arguments.
 */
public final class FaultProxy implements AutoCloseable {
    private final int targetPort;
    private final int port;
    private final List<ProxiedConnection> connections = new CopyOnWriteArrayList<>();
    private final List<Trap> traps = new CopyOnWriteArrayList<>();
    private volatile @Nullable Queue<List<String>> recorded;
    private volatile boolean blackHoled;
    private volatile long delayNanos;
    private ServerSocket listener;
    private @Nullable Thread acceptor;
    private boolean closed;

    private FaultProxy(int targetPort, ServerSocket listener) {
        this.targetPort = targetPort;
        this.listener = listener;
        this.port = listener.getLocalPort();
    }

    /** Starts a proxy, on a free port, to the given port of 127.0.0.1. */
    public static FaultProxy to(int port) {
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("A port is from 1 to 65535, not " + port);
        }
        for (int attempt = 1; ; attempt++) {
            try {
                FaultProxy proxy = new FaultProxy(port, Ports.listen(Ports.free()));
                proxy.startAccepting();
                return proxy;
            } catch (IOException e) {
                if (!(e instanceof BindException) || attempt == 5) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    /** Matches a command of this name, in any case, in which each fragment is part of some argument. */
    public static Predicate<List<String>> command(String name, String... fragments) {
        return command -> command.get(0).equalsIgnoreCase(name)
                && Arrays.stream(fragments)
                        .allMatch(fragment -> command.stream().skip(1).anyMatch(word -> word.contains(fragment)));
    }

    /** Returns the port for clients, which never changes. */
    public int port() {
        return port;
    }

    /** Closes the connections that are open now. New ones work. */
    public void cut() {
        connections.forEach(ProxiedConnection::cut);
    }

    /** Closes the open connections and refuses new ones, like a server that is down. */
    public synchronized void refuse() {
        closeQuietly(listener);
        Thread last = acceptor;
        if (last != null) {
            joinUninterruptibly(last);
        }
        cut();
    }

    /**
     * Lets nothing through in either direction, on open and new connections, and closes none. What was sent meanwhile
     * arrives after {@link #heal}, even from a client that has given up.
     */
    public void blackHole() {
        blackHoled = true;
    }

    /** Adds this to every round trip, by passing replies and messages on late. Pipelined commands wait together. */
    public void delay(Duration delay) {
        delayNanos = nanosOf(delay);
        wakeConnections();
    }

    /** Ends every fault, also those of single connections, and releases every trap. */
    public synchronized void heal() {
        if (closed) {
            throw new IllegalStateException("The proxy is closed");
        }
        blackHoled = false;
        delayNanos = 0;
        traps.forEach(Trap::release);
        traps.removeIf(Trap::isReleased);
        connections.forEach(ProxiedConnection::heal);
        if (listener.isClosed()) {
            try {
                listener = Ports.listen(port);
            } catch (IOException e) {
                throw new UncheckedIOException("The proxy could not listen on port " + port + " again", e);
            }
            startAccepting();
        }
    }

    /** Lets Redis run the next matching command, then closes that connection in place of the reply. */
    public Trap dropReply(Predicate<List<String>> command) {
        return set(Trap.Kind.DROP_REPLY, command, null);
    }

    /** Lets Redis run the next matching command, and holds back the reply until {@link Trap#release}. */
    public Trap holdReply(Predicate<List<String>> command) {
        return set(Trap.Kind.HOLD_REPLY, command, null);
    }

    /** Holds back the next matching command until {@link Trap#release}. Redis then runs it even if the client is gone. */
    public Trap holdRequest(Predicate<List<String>> command) {
        return set(Trap.Kind.HOLD_REQUEST, command, null);
    }

    /** Answers the next matching command with an error, such as {@code "LOADING not yet"}. Redis does not see it. */
    public Trap failNext(Predicate<List<String>> command, String error) {
        return set(Trap.Kind.FAIL_NEXT, command, Frame.error(error));
    }

    /** Like {@link #failNext}, for every matching command until {@link Trap#release}. */
    public Trap failAll(Predicate<List<String>> command, String error) {
        return set(Trap.Kind.FAIL_ALL, command, Frame.error(error));
    }

    /** Starts to record the commands that clients send, and forgets those recorded so far. */
    public void record() {
        recorded = new ConcurrentLinkedQueue<>();
    }

    /** Returns the commands since {@link #record}, in order of arrival. */
    public List<List<String>> commands() {
        Queue<List<String>> commands = recorded;
        if (commands == null) {
            throw new IllegalStateException("Nothing is recorded: call record() first");
        }
        return List.copyOf(commands);
    }

    /** Returns the connections that clients have open, oldest first. */
    public List<ProxiedConnection> connections() {
        return connections.stream().filter(ProxiedConnection::isOpen).toList();
    }

    /** Closes the port and every connection. What is held back is never delivered. */
    @Override
    public synchronized void close() {
        closed = true;
        refuse();
        connections.forEach(ProxiedConnection::abort);
    }

    /** Records a command, and returns the trap that catches it, if any. */
    @Nullable
    Trap inspect(List<String> command) {
        Queue<List<String>> commands = recorded;
        if (commands != null) {
            commands.add(command);
        }
        for (Trap trap : traps) {
            if (trap.catches(command)) {
                return trap;
            }
        }
        return null;
    }

    boolean isBlackHoled() {
        return blackHoled;
    }

    long delayNanos() {
        return delayNanos;
    }

    void forget(ProxiedConnection connection) {
        connections.remove(connection);
    }

    private Trap set(Trap.Kind kind, Predicate<List<String>> command, @Nullable Frame error) {
        Trap trap = new Trap(kind, command, error, this::wakeConnections);
        traps.add(trap);
        return trap;
    }

    private void wakeConnections() {
        connections.forEach(ProxiedConnection::wake);
    }

    private synchronized void startAccepting() {
        ServerSocket socket = listener;
        acceptor = daemon("accept", () -> {
            try {
                while (true) {
                    connect(socket.accept());
                }
            } catch (IOException closedByRefuse) {
                // the normal end
            }
        });
    }

    private void connect(Socket client) {
        try {
            ProxiedConnection connection = new ProxiedConnection(this, client, Ports.connect(targetPort));
            connections.add(connection);
            connection.start();
        } catch (IOException targetIsDown) {
            closeQuietly(client);
        }
    }

    static long nanosOf(Duration delay) {
        if (delay.isNegative() || delay.toDays() > 0) {
            throw new IllegalArgumentException("A delay is from zero to less than a day, not " + delay);
        }
        return delay.toNanos();
    }

    static Thread daemon(String job, Runnable task) {
        Thread thread = new Thread(task, "testkit-proxy-" + job);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // it is unusable either way
        }
    }

    private static void joinUninterruptibly(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
