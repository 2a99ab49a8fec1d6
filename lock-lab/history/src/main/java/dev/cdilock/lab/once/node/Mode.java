package dev.cdilock.lab.once.node;

import java.util.Locale;

/** How the application handles a message. */
public enum Mode {
    /** {@code @Once} and {@code @Transactional}, on PostgreSQL. */
    ONCE(Handler.OnceInATransaction.class),
    /** The control: the same with {@code @Locked}. */
    LOCKED(Handler.LockedInATransaction.class),
    /** {@code @Once} in an application with no data source and no JTA. */
    NO_DATABASE(Handler.OnceWithNoDatabase.class);

    final Class<? extends Handler> handler;

    Mode(Class<? extends Handler> handler) {
        this.handler = handler;
    }

    public boolean hasDatabase() {
        return this != NO_DATABASE;
    }

    /** As on the command line. */
    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
