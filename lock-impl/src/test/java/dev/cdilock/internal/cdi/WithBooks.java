package dev.cdilock.internal.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.Locks;
import dev.cdilock.internal.database.Books;
import dev.cdilock.lab.support.database.H2Database;
import dev.cdilock.testkit.LockTestExtension;
import jakarta.transaction.TransactionManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test class with one application and its books. Each test finds them empty, and must leave nothing held. */
public abstract class WithBooks {
    protected static Books books;
    protected static App app;
    protected static Locks locks;
    protected static TransactionManager manager;

    private static H2Database database;

    protected static void open(LockTestExtension redis, Class<?>... beans) throws SQLException {
        database = new H2Database();
        books = Books.open(database, false);
        app = App.on(redis, beans);
        locks = app.locks();
        manager = app.get(TransactionManager.class);
    }

    @BeforeEach
    protected void emptyTheBooks() throws Exception {
        books.empty();
    }

    @AfterEach
    protected void nothingIsLeftHeld() throws Exception {
        if (manager.getTransaction() != null) {
            manager.rollback();
        }
        assertThat(app.held()).isEmpty();
    }

    @AfterAll
    protected static void stop() throws SQLException {
        app.close();
        database.close();
    }
}
