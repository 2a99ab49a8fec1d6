package dev.cdilock.lab.once.node;

import dev.cdilock.LockFence;
import dev.cdilock.Locked;
import dev.cdilock.Once;
import dev.cdilock.lab.history.journal.SharedLongs;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.ThreadLocalRandom;
import javax.sql.DataSource;

/** The bean that is given each message. No body looks whether it has run before. */
interface Handler {
    int DECLINES_ONE_IN = 100;

    void handle(int message);

    @Dependent
    class OnceInATransaction implements Handler {
        private final DataSource database;

        @Inject
        OnceInATransaction(@LockFence DataSource database) {
            this.database = database;
        }

        @Override
        @Once("message:{message}")
        @Transactional
        public void handle(int message) {
            insertEffect(database, message);
            sometimesDecline();
        }
    }

    @Dependent
    class LockedInATransaction implements Handler {
        private final DataSource database;

        @Inject
        LockedInATransaction(@LockFence DataSource database) {
            this.database = database;
        }

        @Override
        @Locked("message:{message}")
        @Transactional
        public void handle(int message) {
            insertEffect(database, message);
            sometimesDecline();
        }
    }

    @Dependent
    class OnceWithNoDatabase implements Handler {
        private final SharedLongs counters;

        @Inject
        OnceWithNoDatabase(Launch launch) {
            counters = new SharedLongs(launch.counters());
        }

        /** It fails before its effect, since nothing would roll that back. */
        @Override
        @Once("message:{message}")
        public void handle(int message) {
            sometimesDecline();
            counters.increment(message);
        }
    }

    /** A failure of the application's own, after which the message must still take effect. */
    final class Declined extends RuntimeException {}

    private static void sometimesDecline() {
        if (ThreadLocalRandom.current().nextInt(DECLINES_ONE_IN) == 0) {
            throw new Declined();
        }
    }

    private static void insertEffect(DataSource database, int message) {
        try (Connection connection = database.getConnection();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO effect VALUES (?)")) {
            insert.setInt(1, message);
            insert.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException("Could not insert the effect of message " + message, e);
        }
    }
}
