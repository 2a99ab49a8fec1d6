package dev.cdilock.bench;

import java.util.stream.DoubleStream;

/** One figure over the rounds. All three are NaN if it was never measured. */
record Range(double low, double median, double high) {
    static Range of(DoubleStream rounds) {
        double[] sorted = rounds.filter(value -> !Double.isNaN(value)).sorted().toArray();
        int count = sorted.length;
        return count == 0
                ? new Range(Double.NaN, Double.NaN, Double.NaN)
                : new Range(sorted[0], (sorted[(count - 1) / 2] + sorted[count / 2]) / 2, sorted[count - 1]);
    }

    /** Writes both ends in the format, or one if they read the same. */
    String format(String format) {
        String from = Table.number(format, low);
        String to = Table.number(format, high);
        return from.equals(to) ? from : from + " to " + to;
    }
}
