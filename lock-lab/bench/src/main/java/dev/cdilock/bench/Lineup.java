package dev.cdilock.bench;

/** Which subjects run which workloads on which network. */
enum Lineup {
    /** Leaves out the pairings that tell least, to save time. */
    SHORT,
    /** Every pairing that can run. */
    FULL;

    boolean includes(Subject subject, Workload workload, Network network) {
        return canRun(subject, workload, network) && (this == FULL || isWorthItsTime(subject, workload, network));
    }

    private static boolean canRun(Subject subject, Workload workload, Network network) {
        if (workload == Workload.NO_LOCK) {
            // The work with no lock is the same for all, so only one subject's JVM measures it.
            return subject == Subject.CDILOCK && network == Network.LOOPBACK;
        }
        if (subject == Subject.BACKGROUND) {
            return workload == Workload.SOLO || workload == Workload.RELAY;
        }
        return workload.load().mode() == Mode.PLAIN || (subject.hasModes() && network == Network.LOOPBACK);
    }

    /** Spring's pub/sub mode comes near its spin mode only on solo. */
    private static boolean isWorthItsTime(Subject subject, Workload workload, Network network) {
        return switch (network) {
            case LOOPBACK -> subject != Subject.SPRING_PUBSUB || workload == Workload.SOLO;
            case DELAYED ->
                subject != Subject.RELEASED
                        && subject != Subject.SPRING_PUBSUB
                        && workload != Workload.HOT
                        && workload != Workload.HOT_WORK;
        };
    }
}
