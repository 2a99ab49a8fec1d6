package dev.cdilock.lab.containers.apps.flyway;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Produces;
import java.sql.SQLException;
import java.sql.Statement;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.migration.BaseJavaMigration;
import org.flywaydb.core.api.migration.Context;

/** Runs Flyway at one of the places where applications do. Its data source is the tally's, by another way. */
@ApplicationScoped
public class Migrations {
    public enum Place {
        STARTUP_EJB,
        INITIALIZED_OBSERVER,
        STARTUP_OBSERVER,
        SERVLET_CONTEXT_LISTENER
    }

    @Produces
    @SuppressWarnings("BanJNDI") // The name is a constant.
    static DataSource lookUp() throws NamingException {
        return InitialContext.doLookup("java:app/tally");
    }

    void initialized(@Observes @Initialized(ApplicationScoped.class) Object event, DataSource database) {
        run(Place.INITIALIZED_OBSERVER, database);
    }

    void started(@Observes Startup event, DataSource database) {
        run(Place.STARTUP_OBSERVER, database);
    }

    static void run(Place place, DataSource database) {
        if (Migrations.class.getResource("/" + place) != null) {
            Flyway.configure()
                    .dataSource(database)
                    .locations("filesystem:" + System.getProperty("lab.stage"))
                    .javaMigrations(new V1__Tally())
                    .load()
                    .migrate();
        }
    }

    @SuppressWarnings("IdentifierName") // Flyway reads the version from it.
    static final class V1__Tally extends BaseJavaMigration {
        @Override
        public void migrate(Context context) throws SQLException {
            try (Statement create = context.getConnection().createStatement()) {
                create.execute("CREATE TABLE tally (n INT)");
            }
        }
    }
}
