package dev.cdilock.bench;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The command line. */
record Plan(
        List<Part> parts,
        List<Subject> subjects,
        List<Workload> workloads,
        Lineup lineup,
        List<CrowdKind> crowds,
        List<Integer> crowdSizes,
        int rounds,
        Duration warmUp,
        Duration measure,
        Duration slice,
        List<String> jvmOptions,
        Path out) {

    static final String USAGE = """
            Usage: ./benchmark [--no-build] [option value]...    With no option it runs everything, in about 45 minutes.
              --parts      loopback,delayed,annotation,fence,once,leases,nodes,footprint,crowd
              --subjects   cdilock,background,released,redisson,spring-spin,spring-pubsub,limit
              --workloads  solo,transfer,basket,crossed,spread,hot,hot-work,relay,readers,permits,fair,one-row,many-rows
              --lineup     short, or full to add the pairings that tell least: spring-pubsub beyond solo,
                           and with the delay released, spring-pubsub, hot and hot-work
              --crowds     shared-holders,permit-holders,plain-waiters,shared-waiters,permit-waiters,fair-waiters
              --sizes      10,100,1000,10000, the sizes of each crowd
              --only       SUBJECT:WORKLOAD, for profiling: one round, over loopback unless --parts says otherwise
              --rounds     3
              --warm-up    2, in seconds on each workload; up to 10 times that while the JIT compiler is busy
              --measure    3, in seconds on each workload, and on each crowd at rest
              --slice      0.25, the seconds for which one subject is measured before it is the next one's turn
              --jvm        one option for the measured JVMs; repeat it for more
              --out        lock-lab/bench/target/report, the directory for benchmark.md, benchmark.svg and crowd.svg
            Background release runs only solo and relay. Spring runs neither modes nor several names.
            Crossed, readers, permits, fair and the transactions run only over loopback.
            The fence runs on an H2 server, or on the empty PostgreSQL or MariaDB database that BENCH_JDBC_URL names.
            Once, one-row and many-rows start a PostgreSQL of their own.
            The race alone, in about 40 minutes: ./benchmark --parts loopback,delayed
            Example: ./benchmark --only cdilock:spread --measure 10 --jvm -XX:StartFlightRecording=filename=spread.jfr
            """;

    /** @throws IllegalArgumentException naming the option that is wrong */
    static Plan parse(String... arguments) {
        Map<String, String> given = new HashMap<>();
        List<String> jvmOptions = new ArrayList<>();
        for (int i = 0; i < arguments.length; i += 2) {
            if (i + 1 == arguments.length) {
                throw new IllegalArgumentException(arguments[i] + " is not an option with a value");
            }
            if (arguments[i].equals("--jvm")) {
                jvmOptions.add(arguments[i + 1]);
            } else {
                given.put(arguments[i], arguments[i + 1]);
            }
        }
        expandOnly(given);
        Plan plan = new Plan(
                choices(given, "--parts", Part.values()),
                choices(given, "--subjects", Subject.values()),
                choices(given, "--workloads", Workload.values()),
                Lineup.valueOf(take(given, "--lineup", "short", "(?i)short|full", "short or full")
                        .toUpperCase(Locale.ROOT)),
                choices(given, "--crowds", CrowdKind.values()),
                sizes(given),
                Integer.parseInt(take(given, "--rounds", "3", "[1-9]\\d{0,2}", "a whole number from 1 to 999")),
                seconds(given, "--warm-up", "2"),
                seconds(given, "--measure", "3"),
                seconds(given, "--slice", "0.25"),
                jvmOptions,
                Path.of(take(given, "--out", "lock-lab/bench/target/report", ".+", "a directory")));
        if (!given.isEmpty()) {
            throw new IllegalArgumentException("Unknown option: " + String.join(", ", given.keySet()));
        }
        return plan;
    }

    boolean has(Part part) {
        return parts.contains(part);
    }

    Plan without(Subject left) {
        List<Subject> others =
                subjects.stream().filter(subject -> subject != left).toList();
        return new Plan(
                parts, others, workloads, lineup, crowds, crowdSizes, rounds, warmUp, measure, slice, jvmOptions, out);
    }

    private static void expandOnly(Map<String, String> given) {
        if (given.containsKey("--only")) {
            String[] pair =
                    take(given, "--only", "", "[^:]+:[^:]+", "SUBJECT:WORKLOAD").split(":", 2);
            given.put("--subjects", pair[0]);
            given.put("--workloads", pair[1]);
            given.putIfAbsent("--parts", "loopback");
            given.putIfAbsent("--lineup", "full");
            given.putIfAbsent("--rounds", "1");
        }
    }

    private static List<Integer> sizes(Map<String, String> given) {
        String typed = take(
                given,
                "--sizes",
                "10,100,1000,10000",
                "[1-9]\\d{1,4}(, *[1-9]\\d{1,4})*",
                "whole numbers from 10 to 99999, with commas between them");
        return Arrays.stream(typed.split(", *", -1))
                .map(Integer::valueOf)
                .distinct()
                .sorted()
                .toList();
    }

    private static Duration seconds(Map<String, String> given, String option, String fallback) {
        double seconds = Double.parseDouble(take(given, option, fallback, "\\d{1,4}(\\.\\d+)?", "a number of seconds"));
        if (seconds < 0.05) {
            throw new IllegalArgumentException(option + " must be at least 0.05");
        }
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    private static String take(
            Map<String, String> given, String option, String fallback, String form, String expected) {
        String value =
                Objects.requireNonNullElse(given.remove(option), fallback).strip();
        if (!value.matches(form)) {
            throw new IllegalArgumentException(option + " must be " + expected + ", not \"" + value + "\"");
        }
        return value;
    }

    private static <E extends Enum<E>> List<E> choices(Map<String, String> given, String option, E[] all) {
        String typed = given.remove(option);
        if (typed == null) {
            return List.of(all);
        }
        return Arrays.stream(typed.split(",", -1))
                .map(word -> Arrays.stream(all)
                        .filter(choice -> choice.name()
                                .equals(word.strip().replace('-', '_').toUpperCase(Locale.ROOT)))
                        .findAny()
                        .orElseThrow(() -> new IllegalArgumentException(option + " has no \"" + word + "\"")))
                .distinct()
                .sorted()
                .toList();
    }
}
