package dev.cdilock.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.DoubleStream;
import redis.clients.jedis.Jedis;

/** A running {@link DelayProxy}. */
record DelayedLink(Process process, int port) implements AutoCloseable {
    static DelayedLink to(int redisPort) throws IOException {
        // It shares the cores with the subjects: the quick compiler and the small collector keep it light.
        List<String> options = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx64m");
        Process process = Fork.java(options, DelayProxy.class, Integer.toString(redisPort))
                .start();
        String port = process.inputReader(StandardCharsets.UTF_8).readLine();
        if (port == null) {
            throw new IOException("The delay proxy ended before it listened");
        }
        return new DelayedLink(process, Integer.parseInt(port));
    }

    /** Returns the median time of a PING. */
    static double roundTripMillis(int port, int pings) {
        double[] times = new double[pings];
        try (Jedis redis = new Jedis(Subject.HOST, port)) {
            for (int i = 0; i < pings; i++) {
                long start = System.nanoTime();
                redis.ping();
                times[i] = (System.nanoTime() - start) / 1e6;
            }
        }
        return Range.of(DoubleStream.of(times)).median();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
