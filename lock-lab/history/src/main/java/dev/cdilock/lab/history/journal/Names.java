package dev.cdilock.lab.history.journal;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The lock names of a run. They are few, so that every one is contended. */
public final class Names {
    /** Taken with one set of plain options, which lets a node hand the lock from thread to thread. */
    public static final List<String> HOT = numbered("hot", 2);

    /** Taken briefly in every mode. */
    public static final List<String> MIXED = numbered("mixed", 12);

    /** Held across renewals and waited for patiently, so that a fault finds a holder and a waiter. */
    public static final List<String> SLOW = numbered("slow", 2);

    /** Taken with {@code minHold}. */
    public static final List<String> JOB = numbered("job", 1);

    /** Taken by {@code fillOnce}. */
    public static final List<String> CACHE = numbered("cache", 1);

    /** Taken with {@code fenced()} in a run that has a database. */
    public static final List<String> ACCOUNT = numbered("account", 1);

    /** Asked for by many callers of a node at once, so that the node shares and merges grants. */
    public static final List<String> CROWD = numbered("crowd", 6);

    /** Taken by {@code lead}. */
    public static final List<String> LEADER = numbered("leader", 1);

    /** Held for longer than the least recovery window, so that only the roster keeps a second holder out. */
    public static final List<String> LASTING = numbered("lasting", 3);

    /** A name's position here stands for it in the files. */
    public static final List<String> ALL = Stream.of(HOT, MIXED, SLOW, JOB, CACHE, ACCOUNT, CROWD, LEADER, LASTING)
            .flatMap(List::stream)
            .toList();

    private Names() {}

    private static List<String> numbered(String kind, int count) {
        return IntStream.range(0, count).mapToObj(i -> kind + ":" + i).toList();
    }
}
