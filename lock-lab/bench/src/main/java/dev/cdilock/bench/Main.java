package dev.cdilock.bench;

import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Starts a Redis, runs the parts that were asked for, and prints the report as it grows. */
public final class Main {
    private final Plan plan;
    private final Path file;
    private final StringBuilder report = new StringBuilder();

    private Main(Plan plan) {
        this.plan = plan;
        file = plan.out().resolve("benchmark.md");
    }

    public static void main(String[] arguments) throws Exception {
        if (List.of(arguments).contains("--help")) {
            System.out.print(Plan.USAGE);
            return;
        }
        Plan plan;
        try {
            plan = Plan.parse(arguments);
        } catch (IllegalArgumentException e) {
            System.err.print(e.getMessage() + "\n" + Plan.USAGE);
            System.exit(2);
            return;
        }
        Files.createDirectories(plan.out());
        try (RedisServer redis = RedisServer.start()) {
            new Main(plan).run(redis, String.join(" ", arguments));
        }
    }

    private void run(RedisServer redis, String arguments) throws Exception {
        long start = System.nanoTime();
        Fork fork = new Fork(plan.jvmOptions());
        add("# Benchmark\n\n- Command: `" + ("./benchmark " + arguments).strip() + "`\n" + Machine.describe(redis)
                + "\n");
        if (plan.has(Part.LOOPBACK) || plan.has(Part.DELAYED)) {
            add("Every figure of the race is the median over the rounds (" + plan.rounds() + "). In a round, each lock"
                    + " gets a fresh JVM, at least "
                    + Table.number("%.1f s", plan.warmUp().toMillis() / 1e3)
                    + " of warm-up (longer while its JIT compiler is busy) and "
                    + Table.number("%.1f s", plan.measure().toMillis() / 1e3) + " on each workload. A run fails if two"
                    + " threads are ever inside one lock.\n\n");
            add(new Race(plan, redis, fork).run());
        }
        if (plan.has(Part.ANNOTATION)) {
            add(new AnnotationCost(plan, redis.port(), fork).run());
        }
        Growth growth = new Growth(plan, redis.port(), fork);
        if (plan.has(Part.LEASES)) {
            add(growth.leases());
        }
        if (plan.has(Part.NODES)) {
            add(growth.nodes());
        }
        if (plan.has(Part.FOOTPRINT)) {
            add(growth.footprint());
        }
        System.err.println("Wrote " + file + " in " + Table.whole((System.nanoTime() - start) / 1e9) + " s");
    }

    /** Saves after each part, so that a later failure costs no finished table. */
    private void add(String markdown) throws IOException {
        System.out.writeBytes(markdown.getBytes(StandardCharsets.UTF_8));
        System.out.flush();
        Files.writeString(file, report.append(markdown));
    }
}
