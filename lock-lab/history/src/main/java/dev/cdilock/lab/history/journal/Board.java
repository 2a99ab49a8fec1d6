package dev.cdilock.lab.history.journal;

import java.nio.file.Path;

/** What all processes of a run share besides the register: the checker's request to rest, and the cache to fill. */
public final class Board {
    private static final int REST = 0;
    private static final int CACHE = 1;

    private final SharedLongs longs;

    public Board(Path folder) {
        longs = new SharedLongs(folder.resolve("board"));
    }

    /** Returns the number of the request to rest, or 0 while there is work to do. */
    public long restRequest() {
        return longs.get(REST);
    }

    public void requestRest(long number) {
        longs.set(REST, number);
    }

    public void resumeWork() {
        longs.set(REST, 0);
    }

    /** Returns the newest generation that was stored under a name. */
    public long cached(String name) {
        return longs.get(CACHE + Names.CACHE.indexOf(name));
    }

    public void cache(String name, long generation) {
        int index = CACHE + Names.CACHE.indexOf(name);
        long seen = longs.get(index);
        while (seen < generation && !longs.compareAndSet(index, seen, generation)) {
            seen = longs.get(index);
        }
    }
}
