package dev.cdilock.lab.history.check;

/** How a breach of a rule stands to the promises. The first two fail a run, and the others are counted apart. */
public enum Standing {
    UNEXPLAINED("no data loss explains it"),
    PROMISED("across a data loss, inside the promise"),
    NO_WITNESS("no node that knew of the holder surely came in time"),
    RELEASED_NODE("a released node took part"),
    TWO_PRIMARIES("two primaries were live");

    private final String words;

    Standing(String words) {
        this.words = words;
    }

    public boolean isViolation() {
        return this == UNEXPLAINED || this == PROMISED;
    }

    public String words() {
        return words;
    }
}
