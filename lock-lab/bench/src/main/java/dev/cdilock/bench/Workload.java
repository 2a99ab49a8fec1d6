package dev.cdilock.bench;

import dev.cdilock.bench.Load.Body;
import dev.cdilock.bench.Load.Names;

/** The loads of the race. */
enum Workload {
    SOLO("solo", "1 thread"),
    TRANSFER("transfer", "1 thread, 2 names in a call"),
    BASKET("basket", "1 thread, 20 names in a call"),
    CROSSED("crossed", "2 nodes x 16 threads, each on 2 of 8 names"),
    SPREAD("spread", "64 threads, distinct names"),
    HOT("hot", "2 nodes x 16 threads, one name"),
    HOT_WORK("hot with work", "the same, with a GET and a SET"),
    RELAY("relay", "4 nodes x 1 thread, one name, with work"),
    READERS("readers", "2 nodes x 32 threads, one read lock"),
    PERMITS("permits", "2 nodes x 16 threads, 8 permits"),
    FAIR("fair", "2 nodes x 16 threads, one fair lock"),
    ONE_ROW("one row", "2 nodes x 16 threads, a transaction on one row"),
    MANY_ROWS("many rows", "the same, on a row each");

    final String title;
    final String description;

    Workload(String title, String description) {
        this.title = title;
        this.description = description;
    }

    Load load() {
        Load solo = new Load(1, 1, Names.ONE, Body.EMPTY);
        Load hot = new Load(2, 16, Names.ONE, Body.EMPTY);
        return switch (this) {
            case SOLO -> solo;
            case TRANSFER -> solo.withNamesInACall(2);
            case BASKET -> solo.withNamesInACall(20);
            case CROSSED -> new Load(2, 16, Names.CROSSED_PAIRS, Body.EMPTY);
            case SPREAD -> new Load(1, 64, Names.ONE_PER_THREAD, Body.EMPTY);
            case HOT -> hot;
            case HOT_WORK -> new Load(2, 16, Names.ONE, Body.GET_AND_SET);
            case RELAY -> new Load(4, 1, Names.ONE, Body.GET_AND_SET);
            case READERS -> new Load(2, 32, Names.ONE, Body.EMPTY).in(Mode.SHARED);
            case PERMITS -> hot.in(Mode.PERMITS);
            case FAIR -> hot.in(Mode.FAIR);
            case ONE_ROW -> new Load(2, 16, Names.ONE, Body.TRANSACTION);
            case MANY_ROWS -> new Load(2, 16, Names.ONE_PER_THREAD, Body.TRANSACTION);
        };
    }

    Limit limit() {
        return Limit.of(load().body());
    }

    /** Tells whether it is solo on more names, and so is compared with solo. */
    boolean extendsSolo() {
        return load().namesInACall() > 1;
    }

    boolean needsADatabase() {
        return load().body() == Body.TRANSACTION;
    }
}
