package dev.cdilock.internal.fence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.LockRequest;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.JtaConnections;
import dev.cdilock.lab.support.database.MariaDb;
import java.sql.DriverManager;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Repeatable read is MariaDB's default. */
@Tag("wide")
class MariaDbFenceTest {
    @Nested
    class AtReadCommitted extends MarksOnADatabase {
        AtReadCommitted() {
            super(MariaDb::new, false);
        }

        @Test
        void aDriverThatGivesNoCountsForABatchStillCommits() throws Exception {
            JtaConnections bulk =
                    new JtaConnections(() -> DriverManager.getConnection(server.url() + "&useBulkStmts=true"));
            LockRequest request = secondOn(Books.dataSourceOf(bulk::get)).named("a", "b", "c");
            transactor.required(() -> request.run(lease -> {}));
            long before = books.highestToken();

            transactor.required(() -> request.run(lease -> {}));

            assertThat(books.number("SELECT COUNT(*) FROM cdilock_fence WHERE token > " + before))
                    .isEqualTo(3);
        }
    }

    @Nested
    class AtRepeatableRead extends MarksOnADatabase {
        AtRepeatableRead() {
            super(MariaDb::new, true);
        }
    }
}
