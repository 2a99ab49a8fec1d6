package dev.cdilock.internal.fence;

import static org.assertj.core.api.Assertions.assertThat;

import com.arjuna.ats.jta.cdi.TransactionExtension;
import dev.cdilock.internal.cdi.App;
import dev.cdilock.internal.database.Books;
import dev.cdilock.internal.database.Teller;
import dev.cdilock.lab.support.database.DatabaseServer;
import dev.cdilock.lab.support.database.MariaDb;
import dev.cdilock.lab.support.database.Postgres;
import dev.cdilock.testkit.LockTestExtension;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An application whose login may use its own tables, and nothing more. */
@Tag("wide")
class FenceRightsTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    private static final Class<?>[] BEANS = {Teller.class, Books.FenceProducer.class, TransactionExtension.class};

    @Test
    void onPostgresTheRefusalHasTheStatementsThatMendIt() throws Exception {
        try (Postgres server = new Postgres()) {
            refusedUntilMended(server, "CREATE USER clerk PASSWORD '%s'", "clerk");
        }
    }

    @Test
    void onMariaDbTheRefusalHasTheStatementsThatMendIt() throws Exception {
        try (MariaDb server = new MariaDb()) {
            refusedUntilMended(server, "CREATE USER clerk@'127.0.0.1' IDENTIFIED BY '%s'", "clerk@'127.0.0.1'");
        }
    }

    private static void refusedUntilMended(DatabaseServer server, String createUser, String user) throws Exception {
        String password = server.url().replaceFirst(".*password=([^&]*).*", "$1");
        Books owner = Books.open(server, false);
        owner.empty();
        owner.execute("DROP TABLE cdilock_fence", createUser.formatted(password), "GRANT ALL ON entry TO " + user);
        Books clerk = Books.openAs("clerk", server);

        String failure = App.failure(redis.settings(), BEANS);

        assertThat(failure).contains("guardsDatabase = false").doesNotContain(password);
        String advice = failure.substring(failure.indexOf("CREATE TABLE"), failure.indexOf("<user>")) + user;
        owner.execute(advice.split(";", 0));
        try (App app = App.on(redis, BEANS)) {
            app.get(Teller.class).guarded("a", () -> clerk.deposit("a"));
        }
        assertThat(owner.balance("a")).isOne();
    }
}
