package dev.cdilock.lab.history.client;

import dev.cdilock.lab.history.journal.Names;
import java.util.List;

/** What a worker thread does; {@link Names} says how each group of names is used. */
public enum Role {
    HOT,
    MIXED,
    SLOW,
    JOB,
    CACHE,
    ACCOUNT,
    CROWD,
    LEADER,
    LASTING;

    /** The threads of one client. A worker's number is its position here. */
    public static final List<Role> WORKERS = List.of(
            HOT, HOT, HOT, MIXED, MIXED, MIXED, MIXED, MIXED, MIXED, SLOW, SLOW, JOB, CACHE, CACHE, ACCOUNT, CROWD,
            CROWD, LEADER, LASTING);
}
