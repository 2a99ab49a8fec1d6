package dev.cdilock.bench;

import java.io.Serializable;

/**
 * One measurement of one load. Round trips, script calls and CPU time are per cycle.
 *
 * @param leastServed the cycles of the thread that had fewest, over the mean
 * @param worstWaitMillis the longest wait, counted from the start of the measurement at the earliest
 * @param roundTrips how often Redis read from a socket; pipelined calls share a read
 * @param compiling the JIT compiler's time over the measurement's; near zero once the JVM is warm
 * @param unrelatedQuery how long a query takes that shares a pool with the transactions on one row
 */
record Sample(
        double cyclesPerSecond,
        double leastServed,
        double worstWaitMillis,
        double roundTrips,
        double scriptCalls,
        double clientMicros,
        double redisMicros,
        double compiling,
        Bystander.Latency unrelatedQuery)
        implements Serializable {}
