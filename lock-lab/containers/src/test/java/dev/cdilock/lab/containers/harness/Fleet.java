package dev.cdilock.lab.containers.harness;

import com.sun.net.httpserver.HttpServer;
import dev.cdilock.lab.support.database.DatabaseServer;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Three servers, one Redis and a database of each product, shared by many test classes. Two nodes run the main application from
 * its first use on. The third is kept empty, so that its health, threads and log tell of one test alone.
 */
public final class Fleet implements AutoCloseable {
    private final Server server = Server.underTest();
    private final Path directory;
    private final Path stage;
    private final RedisServer redis;
    private final Map<Product, Database> databases = new EnumMap<>(Product.class);
    private final Outsider outsider;
    private final HttpServer telemetrySink;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Deployment> main = new ArrayList<>();
    private final List<Node> mainNodes = new ArrayList<>();
    private Node spare;

    Fleet() throws IOException {
        Path runs = Files.createDirectories(Build.path("lab.runs"));
        directory = Files.createTempDirectory(runs, Build.property("lab.server") + "-");
        stage = Files.createDirectory(directory.resolve("stage"));
        redis = RedisServer.start();
        outsider = new Outsider(redis);
        // No application exports telemetry. Should a server do so of its own accord, it goes here.
        telemetrySink = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        telemetrySink.start();
    }

    /** Starts a node that no other test uses. */
    public Node launch() throws IOException {
        String sink = "http://127.0.0.1:" + telemetrySink.getAddress().getPort();
        Node node = server.launch(directory.resolve("node-" + (nodes.size() + 1)), stage, sink);
        nodes.add(node);
        return node;
    }

    /** The main application on the first node. */
    public Deployment first() throws IOException {
        return main().get(0).awaitDeployed();
    }

    /** The main application on the second node. */
    public Deployment second() throws IOException {
        return main().get(1).awaitDeployed();
    }

    private List<Deployment> main() throws IOException {
        if (main.isEmpty()) {
            Archive war = Wars.main(redis, database());
            server.complete(war);
            for (Node node : mainNodes()) {
                main.add(node.startDeploying(war));
            }
        }
        return main;
    }

    /** Deploys an application on two nodes: beside the main one, or on Quarkus in processes of its own. */
    public Pair deployOnTwoNodes(Archive archive) throws IOException {
        List<Node> hosts = server instanceof Quarkus ? List.of(launch(), launch()) : mainNodes();
        Deployment first = hosts.get(0).startDeploying(archive);
        Deployment second = hosts.get(1).startDeploying(archive);
        return new Pair(first.awaitDeployed(), second.awaitDeployed());
    }

    private List<Node> mainNodes() throws IOException {
        if (mainNodes.isEmpty()) {
            mainNodes.addAll(List.of(launch(), launch()));
        }
        return mainNodes;
    }

    /** The empty node; a new one if a test has ended it. */
    public Node spare() throws IOException {
        if (spare == null || !spare.isAlive()) {
            spare = launch();
        }
        return spare;
    }

    /** A node that the last class may end. It is one of the main application's, if that saves a start. */
    public Node expendable() throws IOException {
        return mainNodes.isEmpty() || server instanceof Quarkus ? launch() : mainNodes.get(0);
    }

    public List<Node> all() throws IOException {
        return List.of(first().node(), second().node(), spare());
    }

    public Scene scene(String id) {
        return new Scene(stage, id);
    }

    public Server server() {
        return server;
    }

    public RedisServer redis() {
        return redis;
    }

    /** The main application's database. */
    public Database database() {
        return database(Product.H2);
    }

    /** Starts it at its first use. */
    public Database database(Product product) {
        return databases.computeIfAbsent(product, absent -> {
            try {
                DatabaseServer started = product.start();
                return new Database(started, Source.of(product, started.url()));
            } catch (IOException | SQLException e) {
                throw new IllegalStateException(product + " did not start", e);
            }
        });
    }

    public Outsider outsider() {
        return outsider;
    }

    @Override
    public void close() throws Exception {
        nodes.forEach(Node::close);
        telemetrySink.stop(0);
        outsider.close();
        redis.close();
        for (Database database : databases.values()) {
            database.server().close();
        }
    }
}
