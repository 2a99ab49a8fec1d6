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
        if (subject == Subject.BACKGROUND) {
            return workload == Workload.SOLO || workload == Workload.RELAY;
        }
        if (workload.needsADatabase()) {
            // The release guards no database by default.
            return subject != Subject.RELEASED && network == Network.LOOPBACK;
        }
        if (workload.extendsSolo()) {
            return subject != Subject.LIMIT && subject.hasModes();
        }
        if (workload == Workload.CROSSED) {
            return subject.hasModes() && network == Network.LOOPBACK;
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
