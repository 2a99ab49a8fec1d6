package dev.cdilock.launcher;

import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Measures orders a second and their latency, on one dish and on many. The loop is closed: each client sends its next
 * order when the last is answered. Any answer but 201, or a stock that does not add up, fails the run.
 */
public final class LoadDriver {
    private static final int CLIENTS = 16;
    private static final int MANY = 64;
    private static final long FIRST_DISH = 9001;
    private static final int STOCK = 100_000_000;
    private static final Pattern STOCK_FIELD = Pattern.compile("\"stock\":(\\d+)");

    private final List<URI> nodes;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Runnable::run)
            .build();

    public LoadDriver(List<URI> nodes) {
        this.nodes = nodes;
    }

    /** Spends half the time on warm-up, and a quarter on each workload. */
    public void run(Duration total, PrintStream out) throws IOException, InterruptedException {
        Duration quarter = total.dividedBy(4);
        out.printf(
                Locale.ROOT, "%d clients on %d nodes, %d s of warm-up%n", CLIENTS, nodes.size(), total.toSeconds() / 2);
        for (long id = FIRST_DISH; id < FIRST_DISH + MANY; id++) {
            send(0, "PUT", id + "", "{\"name\":\"Load test " + id + "\",\"stock\":" + STOCK + "}");
        }
        List<Result> results = new ArrayList<>();
        for (int dishes : List.of(MANY, 1, 1, MANY)) {
            results.add(workload(dishes, quarter));
        }
        requireStockFellBy(results.stream().mapToLong(Result::orders).sum());
        out.println("dishes    orders  orders/s    p50 ms    p99 ms    max ms");
        results.stream().skip(2).map(Result::row).forEach(out::println);
    }

    private record Result(int orders, String row) {}

    private Result workload(int dishes, Duration duration) throws InterruptedException {
        long start = System.nanoTime();
        long[] latencies = orderUntil(start + duration.toNanos(), dishes);
        double seconds = (System.nanoTime() - start) / 1e9;
        String row = String.format(
                Locale.ROOT,
                "%6d %9d %9.0f %9.1f %9.1f %9.1f",
                dishes,
                latencies.length,
                latencies.length / seconds,
                millisAt(0.5, latencies),
                millisAt(0.99, latencies),
                millisAt(1, latencies));
        return new Result(latencies.length, row);
    }

    /** Returns the latencies, sorted. */
    private long[] orderUntil(long end, int dishes) throws InterruptedException {
        List<Callable<LongStream>> clients = new ArrayList<>();
        for (int i = 0; i < CLIENTS; i++) {
            int client = i;
            clients.add(() -> client(client, end, dishes));
        }
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        try {
            LongStream all = LongStream.empty();
            for (Future<LongStream> client : threads.invokeAll(clients)) {
                all = LongStream.concat(all, client.get());
            }
            return all.sorted().toArray();
        } catch (ExecutionException e) {
            throw new LaunchException("An order failed:", e);
        } finally {
            threads.shutdownNow();
        }
    }

    private LongStream client(int client, long end, int dishes) throws IOException, InterruptedException {
        LongStream.Builder latencies = LongStream.builder();
        int turn = client;
        do {
            long sent = System.nanoTime();
            send(client, "POST", (FIRST_DISH + turn % dishes) + "/orders", "{\"quantity\":1}");
            latencies.add(System.nanoTime() - sent);
            turn += CLIENTS;
        } while (System.nanoTime() - end < 0);
        return latencies.build();
    }

    private void requireStockFellBy(long orders) throws IOException, InterruptedException {
        long fall = 0;
        for (long id = FIRST_DISH; id < FIRST_DISH + MANY; id++) {
            String dish = send(0, "GET", id + "", "");
            fall += STOCK
                    - STOCK_FIELD
                            .matcher(dish)
                            .results()
                            .mapToLong(m -> Long.parseLong(m.group(1)))
                            .sum();
        }
        if (fall != orders) {
            throw new LaunchException(orders + " orders were accepted, but the stock fell by " + fall + ".");
        }
    }

    private String send(int client, String method, String path, String body) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(
                        nodes.get(client % nodes.size()).resolve("/api/dishes/" + path))
                .method(method, BodyPublishers.ofString(body))
                .header("Content-Type", "application/json")
                .timeout(Duration.ofSeconds(30))
                .build();
        HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) {
            throw new LaunchException(response + " " + response.body());
        }
        return response.body();
    }

    private static double millisAt(double quantile, long[] sorted) {
        return sorted[(int) Math.ceil(quantile * sorted.length) - 1] / 1e6;
    }
}
