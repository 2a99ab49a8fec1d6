package dev.cdilock.testkit;

/** The store that a test's faults strike: a Redis, or its stand-in in memory. */
interface FaultTarget {
    void takeAway();

    void bringBack();

    /** Loses the data, except what holders reclaim. */
    void restart();

    /** Undoes whatever the test has done to keep the store from answering. */
    void endFaults();

    void empty();
}
