package dev.cdilock.sample.page;

import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Ports;
import dev.cdilock.sample.fixture.Answer;
import dev.cdilock.sample.fixture.Launch;
import dev.cdilock.sample.fixture.Node;
import dev.cdilock.sample.page.Browser.Brand;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import redis.clients.jedis.Jedis;

/** A plain {@code ./run-sample}, with its own Redis and database, and browsers. {@link SharedShop} hands it to tests. */
final class Shop implements AutoCloseable {
    private final int port = Ports.freeInARow(Launch.MOST_NODES);
    private final Launch launch;
    private final List<ProcessHandle> stalled = new ArrayList<>();
    private final Map<Brand, Browser> browsers = new EnumMap<>(Brand.class);
    private long lastDish = 100;
    private boolean whole = true;

    Shop(int nodes) throws IOException {
        // A busy machine must not make the last of a crowd give up.
        launch = new Launch(Map.of("CDILOCK_MAX_WAIT", "90s"), "--port", "" + port, "--nodes", "" + nodes);
        try {
            launch.awaitReady();
        } catch (RuntimeException | AssertionError e) {
            launch.close();
            throw e;
        }
    }

    /** Takes 1 for {@code node-1}. */
    Node node(int number) {
        return new Node(port + number - 1);
    }

    /** Returns a browser, on whichever page it is. It starts when it is first asked for. */
    Page page(Brand brand) {
        return new Page(browsers.computeIfAbsent(brand, Brand::start));
    }

    /** Loads the page from {@code node-1}, on a desktop. */
    Page open(Brand brand) {
        return page(brand).resize(1280, 900).load(node(1).url().toString());
    }

    Page open() {
        return open(Brand.CHROMIUM);
    }

    long newDish(String name, int stock) {
        putDish(++lastDish, name, stock).expect(201);
        return lastDish;
    }

    Answer putDish(long id, String name, int stock) {
        return node(1).send("PUT", "/api/dishes/" + id, "{\"name\":\"" + name + "\",\"stock\":" + stock + "}");
    }

    int sold(long dish) {
        return node(1).get("/api/dishes/" + dish).expect(200).json().getInt("sold");
    }

    URI redis() {
        String address = Pattern.compile("Redis is at (127.0.0.1:\\d+)")
                .matcher(launch.output())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        return URI.create("redis://" + address);
    }

    /** Changes with each start of Redis. */
    String redisRun() {
        try (Jedis redis = new Jedis(redis())) {
            return redis.info("server")
                    .lines()
                    .filter(line -> line.startsWith("run_id:"))
                    .findAny()
                    .orElseThrow();
        }
    }

    void stallRedis() {
        stall(launch.child("redis-"));
    }

    /** The database runs in the launcher. */
    void stallDatabase() {
        stall(launch.handle());
    }

    void stallNode(int number) {
        stall(processOf(number));
    }

    void killNode(int number) {
        whole = false;
        ProcessHandle node = processOf(number);
        stalled.remove(node);
        node.destroyForcibly();
    }

    void wakeAll() {
        stalled.forEach(process -> ChildProcess.signal("CONT", process));
        stalled.clear();
    }

    /** A page that stayed open would go on polling during the next test. */
    void leavePages() {
        browsers.values().forEach(browser -> browser.driver().get("about:blank"));
    }

    boolean isWhole() {
        return whole;
    }

    @Override
    public void close() {
        try (launch) {
            browsers.values().forEach(Browser::close);
        }
    }

    private ProcessHandle processOf(int node) {
        return launch.child("-Dcdilock.node-name=node-" + node);
    }

    private void stall(ProcessHandle process) {
        stalled.add(process);
        ChildProcess.signal("STOP", process);
    }
}
