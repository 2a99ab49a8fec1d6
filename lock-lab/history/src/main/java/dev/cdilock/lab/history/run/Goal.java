package dev.cdilock.lab.history.run;

/**
 * The least that a run must reach.
 *
 * @param losses data losses, not counting two live primaries; asking for any makes them more frequent
 */
record Goal(long grants, long faults, long losses) {
    /** Returns one part of it, rounded up. */
    Goal sharedAmong(int parts) {
        return new Goal((grants + parts - 1) / parts, (faults + parts - 1) / parts, (losses + parts - 1) / parts);
    }
}
