package dev.cdilock.lab.containers.apps.jdbc;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Looks at the schema when a tool such as Flyway would, and logs whether the library has been there first. */
@Dependent
public class Migration {
    public static final String UNTOUCHED = "The migration found no table of the library's";

    @Resource(lookup = "java:app/ledger")
    DataSource source;

    void migrate(@Observes Startup event) {
        try (Connection connection = source.getConnection();
                ResultSet tables = connection.getMetaData().getTables(null, null, "cdilock_fence", null)) {
            System.out.println(tables.next() ? "The migration came too late" : UNTOUCHED);
        } catch (SQLException down) {
            System.out.println("The migration found no database");
        }
    }
}
