package dev.cdilock.lab.containers.harness;

import dev.cdilock.lab.support.database.DatabaseServer;
import dev.cdilock.lab.support.database.MariaDb;
import dev.cdilock.lab.support.database.MySql;
import dev.cdilock.lab.support.database.PgBouncer;
import dev.cdilock.lab.support.database.Postgres;
import java.io.IOException;
import java.sql.SQLException;
import javax.sql.DataSource;
import javax.sql.XADataSource;

/** The databases that an application can be given, with their drivers' data sources. */
public enum Product {
    H2("h2", org.h2.jdbcx.JdbcDataSource.class, org.h2.jdbcx.JdbcDataSource.class),
    POSTGRESQL("postgresql", org.postgresql.ds.PGSimpleDataSource.class, org.postgresql.xa.PGXADataSource.class),
    PGBOUNCER("postgresql", org.postgresql.ds.PGSimpleDataSource.class, org.postgresql.xa.PGXADataSource.class),
    MARIADB("mariadb", org.mariadb.jdbc.MariaDbDataSource.class, org.mariadb.jdbc.MariaDbDataSource.class),
    MYSQL("mysql", com.mysql.cj.jdbc.MysqlDataSource.class, com.mysql.cj.jdbc.MysqlXADataSource.class);

    /** As Quarkus calls it. */
    final String kind;

    final Class<? extends DataSource> plainClass;
    final Class<? extends XADataSource> xaClass;

    Product(String kind, Class<? extends DataSource> plainClass, Class<? extends XADataSource> xaClass) {
        this.kind = kind;
        this.plainClass = plainClass;
        this.xaClass = xaClass;
    }

    DatabaseServer start() throws IOException, SQLException {
        return switch (this) {
            case H2 -> new H2Server();
            case POSTGRESQL -> new Postgres();
            case PGBOUNCER -> new PgBouncer();
            case MARIADB -> new MariaDb();
            case MYSQL -> new MySql();
        };
    }
}
