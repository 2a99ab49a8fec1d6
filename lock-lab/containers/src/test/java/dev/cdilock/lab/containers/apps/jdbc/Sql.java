package dev.cdilock.lab.containers.apps.jdbc;

import dev.cdilock.lab.containers.apps.stage.Stage;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/** The read-modify-write of a counter, in plain JDBC. */
public final class Sql {
    private Sql() {}

    public static int add(DataSource source, String id, String caller) throws SQLException {
        try (Connection connection = source.getConnection();
                PreparedStatement select = connection.prepareStatement("SELECT total FROM counter WHERE id = ?");
                PreparedStatement update = connection.prepareStatement("UPDATE counter SET total = ? WHERE id = ?")) {
            select.setString(1, id);
            int total;
            try (ResultSet row = select.executeQuery()) {
                row.next();
                total = row.getInt(1) + 1;
            }
            Stage.reach(id, caller + "-has-read");
            update.setInt(1, total);
            update.setString(2, id);
            update.executeUpdate();
            return total;
        }
    }
}
