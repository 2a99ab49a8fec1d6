package dev.cdilock.bench;

import static java.util.Objects.requireNonNull;

import dev.cdilock.bench.OnceCalls.Case;
import dev.cdilock.lab.support.database.Postgres;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs an {@link OnceTrial} in a fresh JVM for each round, on a PostgreSQL of its own, and returns Markdown. */
record OnceCost(Plan plan, int port, Fork fork) {
    String run() throws IOException, InterruptedException, ClassNotFoundException {
        List<Map<Case, Double>> rounds = new ArrayList<>();
        try (Postgres postgres = new Postgres()) {
            while (rounds.size() < plan.rounds()) {
                rounds.add(fork.run(
                        new OnceTrial(port, postgres.url(), plan.warmUp().multipliedBy(10), plan.measure())));
            }
        }
        return markdown(rounds);
    }

    static String markdown(List<Map<Case, Double>> rounds) {
        Table table = new Table("Mark", "`run`, µs", "First `runOnce`, µs", "÷ `run`", "Repeated, µs", "÷ `run`")
                .row(row("Redis", rounds, Case.REDIS_PLAIN, Case.REDIS_FIRST, Case.REDIS_REPEATED))
                .row(row("PostgreSQL", rounds, Case.DATABASE_PLAIN, Case.DATABASE_FIRST, Case.DATABASE_REPEATED));
        return "## Once\n\nOne thread, and a new name for each message. With the mark in Redis the body is empty."
                + " With it in PostgreSQL, which runs without fsync, each call is a fenced transaction whose body updates"
                + " one row. Each round gives its median call, and a ratio is taken within a round.\n\n" + table;
    }

    private static List<String> row(String title, List<Map<Case, Double>> rounds, Case plain, Case... others) {
        List<String> cells = new ArrayList<>(List.of(title, micros(rounds, plain)));
        for (Case other : others) {
            Range ratio = Range.of(rounds.stream().mapToDouble(round -> took(round, other) / took(round, plain)));
            cells.addAll(List.of(micros(rounds, other), ratio.format("%.2fx")));
        }
        return cells;
    }

    private static String micros(List<Map<Case, Double>> rounds, Case which) {
        return Range.of(rounds.stream().mapToDouble(round -> took(round, which)))
                .format("%,.0f");
    }

    private static double took(Map<Case, Double> round, Case which) {
        return requireNonNull(round.get(which));
    }
}
