package dev.cdilock.sample.page;

import dev.cdilock.lab.support.ChildProcess;
import dev.cdilock.lab.support.Ports;
import dev.cdilock.sample.fixture.Launch;
import dev.cdilock.sample.fixture.Node;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.openqa.selenium.chrome.ChromeDriver;
import redis.clients.jedis.Jedis;

/** A plain {@code ./run-sample}, with its own Redis and database, and a browser. {@link SharedShop} hands it to tests. */
final class Shop implements AutoCloseable {
    private final int port = Ports.freeInARow(Launch.MOST_NODES);
    private final Launch launch;
    private final List<ProcessHandle> stalled = new ArrayList<>();
    private final ChromeDriver browser;
    private long lastDish = 100;
    private boolean whole = true;

    Shop(int nodes) throws IOException {
        // A busy machine must not make the last of a crowd give up.
        launch = new Launch(Map.of("CDILOCK_MAX_WAIT", "90s"), "--port", "" + port, "--nodes", "" + nodes);
        try {
            launch.awaitReady();
            browser = Browser.open();
        } catch (RuntimeException | AssertionError e) {
            launch.close();
            throw e;
        }
    }

    /** Takes 1 for {@code node-1}. */
    Node node(int number) {
        return new Node(port + number - 1);
    }

    /** Returns the browser, on whichever page it is. */
    Page page() {
        return new Page(browser);
    }

    /** Loads the page from {@code node-1}, on a desktop. */
    Page open() {
        return page().resize(1280, 900).load(node(1).url().toString());
    }

    long newDish(String name, int stock) {
        node(1).send("PUT", "/api/dishes/" + ++lastDish, "{\"name\":\"" + name + "\",\"stock\":" + stock + "}")
                .expect(201);
        return lastDish;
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

    boolean isWhole() {
        return whole;
    }

    @Override
    public void close() {
        try (launch) {
            browser.quit();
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
