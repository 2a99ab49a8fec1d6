package dev.cdilock.internal.fence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockRequest;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.JtaConnections;
import dev.cdilock.lab.support.database.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("wide")
class PostgresFenceTest {
    @Nested
    class AtReadCommitted extends MarksOnADatabase {
        AtReadCommitted() {
            super(Postgres::new, false);
        }

        @ParameterizedTest
        @ValueSource(strings = {"DATABASE", "SCHEMA"})
        void tenantsThatFollowEachOtherUnderOneGrantAllCommit(String tenantsOwn) throws Exception {
            AtomicBoolean isOther = new AtomicBoolean(true);
            JtaConnections routed = new JtaConnections(() -> {
                boolean hasADatabase = isOther.get() && tenantsOwn.equals("DATABASE");
                Connection connection = DriverManager.getConnection(
                        hasADatabase ? server.url().replace("/postgres?", "/other?") : server.url());
                connection.setSchema(isOther.get() && !hasADatabase ? "other" : "public");
                return connection;
            });
            books.execute("CREATE " + tenantsOwn + " other");
            try {
                LockRequest request = secondOn(Books.dataSourceOf(routed::get)).named("a");
                AtomicInteger commits = new AtomicInteger();

                request.outsideTransaction().run(grant -> {
                    for (boolean other : List.of(false, false, true, true, false)) {
                        isOther.set(other);
                        transactor.required(() -> request.run(lease -> routed.atCommit(commits::incrementAndGet)));
                    }
                });

                assertThat(commits).hasValue(5);
            } finally {
                books.execute(
                        "DROP " + tenantsOwn + (tenantsOwn.equals("SCHEMA") ? " other CASCADE" : " other (FORCE)"));
            }
        }
    }

    @Nested
    class AtRepeatableRead extends MarksOnADatabase {
        AtRepeatableRead() {
            super(Postgres::new, true);
        }

        /** At this level, the later of two inserts of the floor would fail. */
        @Test
        void aNodeThatComesSecondToMakeTheTableLeavesTheFloorToTheFirst() throws Exception {
            books.drop("cdilock_fence");
            try (Connection first = DriverManager.getConnection(server.url());
                    Statement making = first.createStatement()) {
                DataSource overtaken = books.dataSource(() -> {
                    if (first.getAutoCommit()) {
                        making.execute(Books.FENCE_TABLE);
                        first.setAutoCommit(false);
                        making.execute("INSERT INTO cdilock_fence VALUES ('" + Books.FLOOR + "', 0)");
                    }
                });

                depositOnSecond(secondOn(overtaken).named("a"), "a");

                first.commit();
            }
            assertThat(books.balance("a")).isOne();
        }
    }
}
