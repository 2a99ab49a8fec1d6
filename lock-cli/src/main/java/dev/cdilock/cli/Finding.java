package dev.cdilock.cli;

/**
 * One line of a check.
 *
 * @param server the primary's address, or empty if there is only one or the line is about all
 * @param fix empty if nothing needs to change
 */
record Finding(String server, String topic, Status status, String detail, String fix) {
    enum Status {
        OK,
        /** Locks work, at a price. */
        WARN,
        /** A node would refuse this Redis, or its calls would fail. */
        FAIL
    }
}
