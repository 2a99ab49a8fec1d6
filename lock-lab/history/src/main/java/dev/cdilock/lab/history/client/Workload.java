package dev.cdilock.lab.history.client;

import dev.cdilock.lab.history.journal.Names;
import dev.cdilock.lab.history.journal.Style;
import dev.cdilock.lab.history.journal.Terms;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** Draws one worker's calls from a seed. */
final class Workload {
    private static final long MICROS = 1_000;
    private static final long MILLIS = 1_000_000;

    /** Shorter than many faults, and than the time for which a pushed grant can be claimed. */
    static final long SHORT_LEASE = 500 * MILLIS;

    /** Longer than both. */
    static final long LONG_LEASE = 1_500 * MILLIS;

    /** Longer than the least recovery window, and so of no use with strict recovery. */
    private static final long LASTING_LEASE = 6_000 * MILLIS;

    /** Calls in a row on one name. A worker that changed names at each call would soon be stuck on a stalled one. */
    private static final int STAY = 200;

    private static final List<Style> MIXED_STYLES = List.of(
            Style.PLAIN,
            Style.FAIR,
            Style.SHARED,
            Style.PERMITS,
            Style.SEVERAL_PERMITS,
            Style.SEVERAL_NAMES,
            Style.ASYNC,
            Style.DOWNGRADE);
    private static final List<Style> SLOW_STYLES = List.of(
            Style.PLAIN,
            Style.PLAIN,
            Style.FAIR,
            Style.SHARED,
            Style.PERMITS,
            Style.SEVERAL_PERMITS,
            Style.ASYNC,
            Style.DOWNGRADE);

    private final Role role;
    private final boolean strict;
    private final SplittableRandom random;
    private final Bursts bursts;
    private String name;

    Workload(Role role, boolean strict, SplittableRandom random) {
        this.strict = strict;
        this.role = role;
        this.random = random;
        this.bursts = new Bursts(random);
        this.name = anyName();
    }

    /** Returns one call, or for {@link Role#CROWD} many that are to be open at once. */
    List<Call> next() {
        if (role == Role.SLOW || role == Role.CROWD || role == Role.LASTING || random.nextInt(STAY) == 0) {
            moveOn();
        }
        return switch (role) {
            case HOT ->
                call(new Terms(Style.PLAIN, 1, SHORT_LEASE, 0), 1_000, 0, oneOf(List.of(0, 0, 50, 300)) * MICROS);
            case MIXED ->
                call(terms(oneOf(MIXED_STYLES)), oneOf(List.of(0, 5, 50, 50, 300)), 0, random.nextLong(200 * MICROS));
            case SLOW ->
                call(terms(oneOf(SLOW_STYLES)), 6_000, 0, oneOf(List.of(20, 100, 100, 300, 300, 900)) * MILLIS);
            case JOB ->
                call(
                        new Terms(Style.MIN_HOLD, 1, SHORT_LEASE, 40 * MILLIS),
                        oneOf(List.of(0, 0, 0, 30)),
                        20 * MILLIS,
                        0);
            case CACHE -> call(terms(Style.FILL_ONCE), 1_000, 20 * MILLIS, random.nextLong(20 * MILLIS));
            case ACCOUNT -> call(terms(Style.PLAIN), 3_000, MILLIS, random.nextLong(10 * MILLIS));
            case LASTING ->
                call(
                        new Terms(Style.PLAIN, 1, strict ? LONG_LEASE : LASTING_LEASE, 0),
                        6_000,
                        0,
                        oneOf(List.of(300, 3_500)) * MILLIS);
            case CROWD -> bursts.next(name);
            case LEADER -> call(terms(Style.LEADER), 6_000, 20 * MILLIS, oneOf(List.of(20, 100, 300, 900)) * MILLIS);
        };
    }

    void moveOn() {
        name = anyName();
    }

    private List<Call> call(Terms terms, int maxWaitMillis, long before, long work) {
        List<String> names = terms.style() == Style.SEVERAL_NAMES ? List.of(name, anyName(), anyName()) : List.of(name);
        return List.of(new Call(names, terms, Duration.ofMillis(maxWaitMillis), before, work));
    }

    private Terms terms(Style style) {
        int permits = switch (style) {
            case SHARED -> Terms.SHARED;
            case PERMITS -> 2 + random.nextInt(2);
            case SEVERAL_PERMITS -> 3 + random.nextInt(2);
            case FAIR, ASYNC, SEVERAL_NAMES -> oneOf(List.of(1, 1, 1, 1, Terms.SHARED, 2));
            default -> 1;
        };
        int take = switch (style) {
            case SEVERAL_PERMITS -> 2 + random.nextInt(2);
            case FAIR, ASYNC, SEVERAL_NAMES -> permits > 1 ? 1 + random.nextInt(2) : 1;
            default -> 1;
        };
        long lease = random.nextInt(4) == 0 ? LONG_LEASE : SHORT_LEASE;
        return new Terms(style, permits, take, lease, 0);
    }

    private String anyName() {
        return oneOf(
                switch (role) {
                    case HOT -> Names.HOT;
                    case MIXED -> Names.MIXED;
                    case SLOW -> Names.SLOW;
                    case JOB -> Names.JOB;
                    case CACHE -> Names.CACHE;
                    case ACCOUNT -> Names.ACCOUNT;
                    case CROWD -> Names.CROWD;
                    case LEADER -> Names.LEADER;
                    case LASTING -> Names.LASTING;
                });
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
