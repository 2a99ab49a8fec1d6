package dev.cdilock.internal.fence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.internal.database.Action;
import dev.cdilock.lab.support.database.H2Database;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** H2 lets other sessions use a table while it is still making it. */
class NewTableOnH2Test {
    private static final String MINE = "1".repeat(64);
    private static final String OTHERS = "2".repeat(64);

    @ParameterizedTest
    @EnumSource(Table.class)
    void aTransactionThatReadsTheTableAsSoonAsItShowsCanUseIt(Table table) throws Exception {
        for (int round = 0; round < 500; round++) {
            try (H2Database server = new H2Database()) {
                readWhileItIsMade(table, server);
            }
        }
    }

    private static void readWhileItIsMade(Table table, H2Database server) throws Exception {
        try (Connection maker = DriverManager.getConnection(server.url());
                Connection reader = DriverManager.getConnection(server.url())) {
            reader.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            reader.setAutoCommit(false);
            Statements making = new Statements(table, maker, 1);
            Statements reading = new Statements(table, reader, 1);

            CompletableFuture<Void> made = Action.start(making::createTable);
            while (!made.isDone() && !reading.hasTable()) {
                Thread.onSpinWait();
            }
            made.join();
            reading.read(MINE);
            making.insert(OTHERS, 1);
            reading.insert(MINE, 2);

            assertThat(reading.read(List.of(MINE, OTHERS)).values()).containsEntry(MINE, 2L);
        }
    }

    @Test
    void aNodeThatComesSecondLeavesOnlyTheFirstOnesTable() throws Exception {
        try (H2Database server = new H2Database();
                Connection connection = DriverManager.getConnection(server.url())) {
            Statements statements = new Statements(Table.FENCE, connection, 1);
            statements.createTable();
            statements.insert(MINE, 1);

            assertThatThrownBy(statements::createTable).isInstanceOf(SQLException.class);

            assertThat(tablesOf(connection)).containsExactly("CDILOCK_FENCE");
            assertThat(statements.read(MINE).value(MINE)).isOne();
        }
    }

    private static List<String> tablesOf(Connection connection) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet tables = connection.getMetaData().getTables(null, "PUBLIC", "%", null)) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME"));
            }
        }
        return names;
    }
}
