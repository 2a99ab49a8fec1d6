package dev.cdilock.internal.fence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockRequest;
import dev.cdilock.internal.database.Action;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.JtaConnections;
import dev.cdilock.lab.support.database.Postgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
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

        @Test
        void onlyTheFirstTransactionUnderAGrantReadsTheRow() throws Exception {
            LockRequest request = secondOn(books.dataSource()).named("a");
            depositOnSecond(request, "a");
            books.prepared.clear();

            request.outsideTransaction().run(grant -> {
                for (int i = 0; i < 5; i++) {
                    depositOnSecond(request, "a");
                }
            });

            assertThat(books.prepared)
                    .filteredOn(sql -> sql.contains("SELECT name_hash"))
                    .hasSize(1);
            assertThat(books.balance("a")).isEqualTo(6);
        }

        @Test
        void aPredictionThatWasWrongOnceIsNotMadeAgain() throws Exception {
            LockRequest request = secondOn(books.dataSource()).named("a");
            Action twoDepositsAroundAChangeOfTheRow =
                    () -> request.outsideTransaction().run(grant -> {
                        depositOnSecond(request, "a");
                        books.setEveryToken(1);
                        depositOnSecond(request, "a");
                    });
            assertThatThrownBy(twoDepositsAroundAChangeOfTheRow::run).hasStackTraceContaining("try again");

            twoDepositsAroundAChangeOfTheRow.run();

            assertThat(books.balance("a")).isEqualTo(3);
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
    }
}
