package dev.cdilock.lab.containers.apps.branches;

import dev.cdilock.Locks;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** Plain JDBC on two databases. The names are for Quarkus. */
@ApplicationScoped
public class Branches {
    @Resource(lookup = "java:app/north")
    @Named("north")
    DataSource north;

    @Resource(lookup = "java:app/south")
    @Named("south")
    DataSource south;

    @Inject
    Locks locks;

    public boolean lockAlone() {
        return locks.named("branch").call(lease -> true);
    }

    @Transactional
    public boolean lockInATransaction() throws SQLException {
        try (Connection connection = north.getConnection();
                Statement insert = connection.createStatement()) {
            return locks.named("branch")
                    .call(lease -> insert.executeUpdate("INSERT INTO counter VALUES ('branch', 1)") == 1);
        }
    }
}
