package dev.cdilock.internal.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** One run's true time in nanoseconds, its dice and its trace. Everything that happens is a step in its queue. */
final class World {
    static final long MICROS = 1_000;
    static final long MILLIS = 1_000_000;
    static final long SECONDS = 1_000_000_000;

    private final SplittableRandom dice;
    private final PriorityQueue<Step> steps = new PriorityQueue<>();
    private final List<String> trace;
    private long now;
    private long order;
    private long clockBehind;

    private record Step(long instant, long order, Runnable work) implements Comparable<Step> {
        @Override
        public int compareTo(Step other) {
            return instant != other.instant ? Long.compare(instant, other.instant) : Long.compare(order, other.order);
        }
    }

    World(long seed, boolean traced) {
        dice = new SplittableRandom(seed);
        trace = traced ? new ArrayList<>() : null;
    }

    long now() {
        return now;
    }

    /** What Redis's clock shows. */
    long micros() {
        return 1_800_000_000_000_000L + (now - clockBehind) / MICROS;
    }

    void setRedisClockBack(long nanos) {
        clockBehind += nanos;
    }

    boolean hasRedisClockGoneBack() {
        return clockBehind > 0;
    }

    void at(long instant, Runnable work) {
        steps.add(new Step(Math.max(now, instant), order++, work));
    }

    void after(long delay, Runnable work) {
        at(now + delay, work);
    }

    /** Runs the next step, unless it comes after the instant: then moves the clock there and returns false. */
    boolean stepUpTo(long instant) {
        if (steps.isEmpty() || steps.peek().instant() > instant) {
            now = Math.max(now, instant);
            return false;
        }
        Step step = steps.remove();
        now = step.instant();
        step.work().run();
        return true;
    }

    boolean chance(int percent) {
        return dice.nextInt(100) < percent;
    }

    long between(long least, long most) {
        return dice.nextLong(least, most + 1);
    }

    /** Picks a duration of which every order of magnitude is as likely as the next. */
    long duration(long least, long most) {
        return (long) (least * StrictMath.pow((double) most / least, dice.nextDouble()));
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(dice.nextInt(choices.size()));
    }

    void trace(Supplier<String> event) {
        if (trace != null) {
            trace.add("%6d.%03d ms  %s".formatted(now / MILLIS, now % MILLIS / MICROS, event.get()));
        }
    }

    List<String> trace() {
        return trace;
    }
}
