package dev.cdilock.lab.containers.apps.flyway;

import jakarta.annotation.PostConstruct;
import jakarta.annotation.Resource;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.ejb.TransactionManagement;
import jakarta.ejb.TransactionManagementType;
import javax.sql.DataSource;

@Singleton
@Startup
@TransactionManagement(TransactionManagementType.BEAN)
public class MigratingEjb {
    private DataSource database;

    @Resource(name = "jdbc/migrations", lookup = "java:app/tally")
    void setDatabase(DataSource database) {
        this.database = database;
    }

    @PostConstruct
    void migrate() {
        Migrations.run(Migrations.Place.STARTUP_EJB, database);
    }
}
