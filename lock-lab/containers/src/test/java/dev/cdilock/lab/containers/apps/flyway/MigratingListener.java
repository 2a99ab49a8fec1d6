package dev.cdilock.lab.containers.apps.flyway;

import jakarta.annotation.Resource;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.annotation.WebListener;
import javax.sql.DataSource;

@WebListener
public class MigratingListener implements ServletContextListener {
    /** Another name of the same source. */
    @Resource(lookup = "java:comp/env/jdbc/migrations")
    DataSource database;

    @Override
    public void contextInitialized(ServletContextEvent event) {
        Migrations.run(Migrations.Place.SERVLET_CONTEXT_LISTENER, database);
    }
}
