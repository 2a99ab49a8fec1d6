package dev.cdilock.bench;

/** The least ratios to the fastest peer. NaN stands for no target. */
final class Targets {
    /** The least-served thread's share of the mean. */
    static final double LEAST_SERVED = 0.8;

    private Targets() {}

    /** With default settings. Relay's target is against the release instead. */
    static double byDefault(Workload workload, Network network) {
        if (network == Network.DELAYED) {
            return Double.NaN;
        }
        return switch (workload) {
            case SOLO, SPREAD, HOT_WORK -> 2;
            case FAIR -> 4;
            case HOT, PERMITS -> 10;
            case READERS -> 50;
            case RELAY, NO_LOCK -> Double.NaN;
        };
    }

    static double withBackgroundRelease(Workload workload, Network network) {
        return switch (network) {
            case LOOPBACK -> workload == Workload.RELAY ? 2 : Double.NaN;
            case DELAYED -> workload == Workload.SOLO ? 1.8 : Double.NaN;
        };
    }
}
