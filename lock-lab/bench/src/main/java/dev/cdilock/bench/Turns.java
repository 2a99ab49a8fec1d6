package dev.cdilock.bench;

import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Times several cases on one thread. They take turns, since the machine's speed varies by more than they differ. */
record Turns<C extends Enum<C>>(Class<C> cases, Call<C> call) {
    private static final int CALLS_IN_A_TURN = 20;

    interface Call<C> {
        void make(C which) throws SQLException;
    }

    Map<C, Double> medianMicros(Duration time) throws SQLException {
        Map<C, DoubleStream.Builder> micros = new EnumMap<>(cases);
        long start = System.nanoTime();
        do {
            for (C which : cases.getEnumConstants()) {
                DoubleStream.Builder ofThisCase = micros.computeIfAbsent(which, first -> DoubleStream.builder());
                for (int i = 0; i < CALLS_IN_A_TURN; i++) {
                    long before = System.nanoTime();
                    call.make(which);
                    ofThisCase.add((System.nanoTime() - before) / 1e3);
                }
            }
        } while (System.nanoTime() - start < time.toNanos());
        Map<C, Double> medians = new EnumMap<>(cases);
        micros.forEach(
                (which, times) -> medians.put(which, Range.of(times.build()).median()));
        return medians;
    }
}
