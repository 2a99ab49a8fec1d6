package dev.cdilock.lab.support.database;

import java.io.IOException;
import java.util.List;

/** Debian's MariaDB on 127.0.0.1. */
public final class MariaDb extends MySqlFamily {
    private static final String SMALL_LOG = "--innodb-log-file-size=8M";

    public MariaDb() throws IOException {
        super(
                "mariadb",
                "mysql",
                List.of("mariadb-install-db", "--skip-test-db", SMALL_LOG),
                List.of(ServerFolder.program("/usr/sbin/mariadbd", "Install Debian's mariadb-server"), SMALL_LOG));
    }

    @Override
    public String waitersQuery() {
        return "SELECT variable_value FROM information_schema.global_status"
                + " WHERE variable_name = 'INNODB_ROW_LOCK_CURRENT_WAITS'";
    }
}
