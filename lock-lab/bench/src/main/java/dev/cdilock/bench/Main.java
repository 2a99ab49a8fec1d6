package dev.cdilock.bench;

import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Starts a Redis, runs the parts that were asked for, and prints the report as it grows. */
public final class Main {
    private static final Path RELEASE = Path.of("target/release");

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
        if (plan.subjects().contains(Subject.RELEASED) && !Release.isBuiltIn(RELEASE)) {
            System.err.println("Skipped the released jar, which is not built. Run ./build-release.");
            plan = plan.without(Subject.RELEASED);
        }
        Files.createDirectories(plan.out());
        try (RedisServer redis = RedisServer.start()) {
            new Main(plan).run(redis, String.join(" ", arguments));
        }
    }

    private void run(RedisServer redis, String arguments) throws Exception {
        long start = System.nanoTime();
        Fork fork = new Fork(plan.jvmOptions(), RELEASE);
        add("# Benchmark\n\n- Command: `" + ("./benchmark " + arguments).strip() + "`\n" + Machine.describe(redis)
                + "\n");
        if (plan.has(Part.LOOPBACK) || plan.has(Part.DELAYED)) {
            add(method());
            add(new Race(plan, redis, fork).run());
        }
        if (plan.has(Part.ANNOTATION)) {
            add(new AnnotationCost(plan, redis.port(), fork).run());
        }
        if (plan.has(Part.FENCE)) {
            add(new FenceCost(plan, redis.port(), fork).run());
        }
        if (plan.has(Part.ONCE)) {
            add(new OnceCost(plan, redis.port(), fork).run());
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
        if (plan.has(Part.CROWD)) {
            add(new CrowdCost(plan, fork).run());
        }
        System.err.println("Wrote " + file + " in " + Table.whole((System.nanoTime() - start) / 1e9) + " s");
    }

    private String method() {
        return "Rates, ratios and shares are given from the lowest round to the highest (of "
                + plan.rounds()
                + "), and other figures as the median. A ratio is taken within one round."
                + " In a round, each lock gets a fresh JVM. It warms up on each workload for "
                + seconds(plan.warmUp()) + " (half of that with the delay, four times that with a database, and up to "
                + WarmUp.MOST_SPELLS
                + " times as long while its JIT compiler is busy), and is then measured for " + seconds(plan.measure())
                + ". A run fails if more threads are ever inside one lock than its mode allows.\n\n";
    }

    private static String seconds(Duration time) {
        return Table.number("%.1f s", time.toMillis() / 1e3);
    }

    /** Saves after each part, so that a later failure costs no finished table. */
    private void add(String markdown) throws IOException {
        System.out.writeBytes(markdown.getBytes(StandardCharsets.UTF_8));
        System.out.flush();
        Files.writeString(file, report.append(markdown));
    }
}
