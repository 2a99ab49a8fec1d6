package dev.cdilock.bench;

import java.io.Serializable;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;

/** A thread that has nothing to do with the lock, and times a query now and then. */
record Bystander(Runnable query, Window window) implements Callable<Bystander.Latency> {
    private static final long PAUSE_MILLIS = 5;

    record Latency(double medianMillis, double p99Millis) implements Serializable {
        static final Latency UNKNOWN = new Latency(Double.NaN, Double.NaN);
    }

    @Override
    public Latency call() throws InterruptedException {
        DoubleStream.Builder millis = DoubleStream.builder();
        try {
            while (window.awaitNextCycle()) {
                boolean counts = window.isOpen();
                long start = System.nanoTime();
                query.run();
                if (counts) {
                    millis.add((System.nanoTime() - start) / 1e6);
                }
                Thread.sleep(PAUSE_MILLIS);
            }
        } finally {
            window.leave();
        }
        double[] sorted = millis.build().sorted().toArray();
        return sorted.length == 0
                ? Latency.UNKNOWN
                : new Latency(sorted[sorted.length / 2], sorted[sorted.length * 99 / 100]);
    }
}
