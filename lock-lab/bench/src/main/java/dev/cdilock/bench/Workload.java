package dev.cdilock.bench;

import dev.cdilock.bench.Load.Names;

/** The loads of the race. */
enum Workload {
    SOLO("solo", "1 thread", 1.5),
    SPREAD("spread", "64 threads, distinct names", 2),
    HOT("hot", "2 nodes x 16 threads, one name", 10),
    HOT_WORK("hot with work", "the same, with a GET and a SET", 2),
    /** Runs next to the workload that is compared with it. */
    NO_LOCK("no lock", "1 thread, only the GET and SET", Double.NaN),
    RELAY("relay", "4 nodes x 1 thread, one name, with work", 1.8);

    final String title;
    final String description;

    /** The least ratio to the fastest peer, over loopback. */
    final double target;

    Workload(String title, String description, double target) {
        this.title = title;
        this.description = description;
        this.target = target;
    }

    Load load() {
        return switch (this) {
            case SOLO -> new Load(1, 1, Names.ONE, false);
            case SPREAD -> new Load(1, 64, Names.ONE_PER_THREAD, false);
            case HOT -> new Load(2, 16, Names.ONE, false);
            case HOT_WORK -> new Load(2, 16, Names.ONE, true);
            case NO_LOCK -> new Load(1, 1, Names.NO_LOCK, true);
            case RELAY -> new Load(4, 1, Names.ONE, true);
        };
    }

    boolean contended() {
        return load().names() == Names.ONE && load().threads() > 1;
    }
}
