package dev.cdilock.lab.containers.apps.tally;

import dev.cdilock.Locked;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** Plain JDBC, with no JPA in the application. */
@RequestScoped
@Path("tally")
public class Tally {
    @Inject
    DataSource database;

    @POST
    @Locked("tally")
    @Transactional
    public String count() throws SQLException {
        try (Connection connection = database.getConnection();
                Statement insert = connection.createStatement()) {
            return "counted " + insert.executeUpdate("INSERT INTO tally VALUES (1)");
        }
    }
}
