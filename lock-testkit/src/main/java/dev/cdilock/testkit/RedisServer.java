package dev.cdilock.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A throw-away Redis process on 127.0.0.1. Thread-safe.
 *
 * <p>The program is the one named by the system property {@code cdilock.testkit.server}, else {@code redis-server} on
 * the PATH, else an embedded Redis 6.2. Until it is restarted, a node that starts on it waits for no recovery window.
 */
public final class RedisServer implements AutoCloseable {
    private static final int START_ATTEMPTS = 5;
    private static final int REPLY_TIMEOUT_MILLIS = 10_000;
    private static final List<String> DATA_SERVER =
            List.of("save \"\"", "repl-diskless-sync-delay 0", "repl-ping-replica-period 1");
    private static final Set<RedisServer> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(RedisServer::close), "testkit-clean-up"));
    }

    private final int port;
    private final List<String> args;
    private final String program = ServerProgram.find();
    private final Path folder;
    private volatile @Nullable ServerProcess process;

    /** The library sees this name in INFO, and so knows that the server has lost no lock and needs no recovery window. */
    private volatile String configName = "cdilock-testkit-first-start.conf";

    private RedisServer(int port, List<String> args) {
        this.port = port;
        this.args = args;
        try {
            folder = Files.createTempDirectory("testkit-redis-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        OPEN.add(this);
    }

    /**
     * Starts a server on a free port, and returns once it accepts connections.
     *
     * @param extraArgs more of {@code redis-server}'s command line, such as {@code "--requirepass", "secret"}, which
     *     {@link #uri} and {@link #command} then use, or {@code "--tls-port"} with a {@link #freePort}. Leave the port,
     *     folder and logging alone.
     * @throws IllegalStateException with the server's log, if it ends instead
     */
    public static RedisServer start(String... extraArgs) {
        return start(List.of(), List.of(extraArgs));
    }

    /** Like {@link #start(String...)}, but on the given port. It fails if that is taken. */
    public static RedisServer startOn(int port, String... extraArgs) {
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("A port is from 1 to 65535, not " + port);
        }
        return launch(port, DATA_SERVER, List.of(extraArgs));
    }

    /** Starts a replica, and returns once it has the primary's data and acknowledges writes. */
    public static RedisServer startReplicaOf(RedisServer primary, String... extraArgs) {
        List<String> config = new ArrayList<>(List.of(replicaOf(primary)));
        primary.password().ifPresent(password -> config.add("masterauth " + quoted(password)));
        RedisServer replica = start(config, List.of(extraArgs));
        try {
            Await.until("the replica is in step", () -> replica.follows(primary));
            return replica;
        } catch (RuntimeException e) {
            replica.close();
            throw e;
        }
    }

    /** Returns a loopback port that is free now. */
    public static int freePort() {
        return Ports.free();
    }

    static RedisServer start(List<String> config, List<String> args) {
        return launchOnFreePort(
                Stream.concat(DATA_SERVER.stream(), config.stream()).toList(), args);
    }

    static RedisServer launchOnFreePort(List<String> config, List<String> args) {
        for (int attempt = 1; ; attempt++) {
            try {
                return launch(Ports.free(), config, args);
            } catch (IllegalStateException e) {
                if (attempt == START_ATTEMPTS || !String.valueOf(e.getMessage()).contains("already in use")) {
                    throw e;
                }
            }
        }
    }

    private static RedisServer launch(int port, List<String> config, List<String> args) {
        RedisServer server = new RedisServer(port, args);
        try {
            server.configure(List.of("bind " + Ports.HOST, "port " + port, "dir " + quoted(server.folder.toString())));
            server.configure(config);
            server.restart();
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /** Returns the port, which a restart keeps. */
    public int port() {
        return port;
    }

    /** Returns {@code redis://127.0.0.1:<port>}, with the password if there is one. */
    public URI uri() {
        return uriAt(port);
    }

    /**
     * Runs one command on a connection of its own.
     *
     * @return a {@code String}, a {@code Long}, a {@code List} of these, or null
     * @throws IllegalStateException if Redis answers with an error
     * @throws UncheckedIOException if it is down, or does not answer within 10 s
     */
    public @Nullable Object command(String... args) {
        if (args.length == 0) {
            throw new IllegalArgumentException("A command needs a name");
        }
        try (Socket socket = Ports.connect(port)) {
            socket.setSoTimeout(REPLY_TIMEOUT_MILLIS);
            FrameReader replies = new FrameReader(socket.getInputStream());
            Optional<String> password = password();
            if (password.isPresent()) {
                call(socket, replies, "AUTH", password.get());
            }
            return call(socket, replies, args);
        } catch (IOException e) {
            throw new UncheckedIOException(this + " did not answer " + args[0], e);
        }
    }

    /** Stops the process with SIGSTOP: connections stay open and nothing is answered. Not on Windows. */
    public void freeze() {
        process().freeze();
    }

    /** Lets a frozen process go on. It then runs the commands that arrived meanwhile. */
    public void thaw() {
        process().thaw();
    }

    /** Ends the process with SIGKILL, and returns once it is gone. Does nothing if it is down already. */
    public synchronized void kill() {
        ServerProcess last = process;
        if (last != null) {
            last.kill();
        }
    }

    /**
     * Kills the process if it runs, and starts it again on the same port. It is then empty, unless it was started with
     * {@code --appendonly yes}.
     */
    public synchronized void restart() {
        if (!OPEN.contains(this)) {
            throw new IllegalStateException(this + " is closed");
        }
        kill();
        if (process != null) {
            renameConfig();
        }
        delete(folder.resolve("dump.rdb"));
        List<String> commandLine = new ArrayList<>(List.of(program, configFile().toString()));
        commandLine.addAll(args);
        ServerProcess started = new ServerProcess(commandLine, folder.resolve("log"));
        process = started;
        if (!started.awaitReady()) {
            String log = started.log();
            throw new IllegalStateException(this + " did not start:\n"
                    + password().map(password -> log.replace(password, "***")).orElse(log));
        }
    }

    /** Kills the process and deletes its folder. A second call does nothing. */
    @Override
    public synchronized void close() {
        if (OPEN.contains(this)) {
            kill();
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder()).forEach(RedisServer::delete);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                OPEN.remove(this);
            }
        }
    }

    @Override
    public String toString() {
        return "Redis at " + Ports.HOST + ":" + port;
    }

    URI uriAt(int otherPort) {
        String user = password()
                .map(password -> URLEncoder.encode(password, StandardCharsets.UTF_8))
                .map(encoded -> ":" + encoded.replace("+", "%20") + "@")
                .orElse("");
        return URI.create("redis://" + user + Ports.HOST + ":" + otherPort);
    }

    Optional<String> password() {
        return passwordIn(args);
    }

    static Optional<String> passwordIn(List<String> args) {
        int option = args.lastIndexOf("--requirepass");
        return option < 0
                ? Optional.empty()
                : args.stream().skip(option + 1L).findFirst().filter(password -> !password.isEmpty());
    }

    boolean answers() {
        return process().answers();
    }

    String text(String... args) {
        return String.valueOf(command(args));
    }

    boolean follows(RedisServer primary) {
        return primary.text("INFO", "replication").contains(",port=" + port + ",state=online")
                && text("INFO", "replication").contains("master_link_status:up");
    }

    /** Adds lines to the configuration file, for the next start. */
    void configure(List<String> lines) {
        try {
            Files.write(configFile(), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String replicaOf(RedisServer primary) {
        return "replicaof " + Ports.HOST + " " + primary.port;
    }

    static String quoted(String value) {
        return '"' + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    private ServerProcess process() {
        return Objects.requireNonNull(process);
    }

    private Path configFile() {
        return folder.resolve(configName);
    }

    private void renameConfig() {
        try {
            Files.move(configFile(), folder.resolve("redis.conf"));
            configName = "redis.conf";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable Object call(Socket socket, FrameReader replies, String... command) throws IOException {
        socket.getOutputStream().write(Frame.command(command).bytes());
        Frame reply = replies.read();
        if (reply.isError()) {
            throw new ErrorReplyException(command[0], String.valueOf(reply.value()));
        }
        return reply.value();
    }

    private static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
