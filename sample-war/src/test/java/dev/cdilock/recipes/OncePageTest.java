package dev.cdilock.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.recipes.Payments.Payment;
import dev.cdilock.redis.RedisLocks;
import dev.cdilock.sample.fixture.LocalDatabase;
import dev.cdilock.testkit.LockTestExtension;
import dev.cdilock.testkit.LockedWeld;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.jboss.weld.junit5.EnableWeld;
import org.jboss.weld.junit5.WeldInitiator;
import org.jboss.weld.junit5.WeldSetup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Types what {@code docs/once.md} tells an operator to. */
@EnableWeld
class OncePageTest {
    @RegisterExtension
    static final LockTestExtension redis = new LockTestExtension();

    @WeldSetup
    final WeldInitiator weld = LockedWeld.of(
            redis,
            Payments.class,
            Bank.class,
            LocalDatabase.class,
            LocalDatabase.Transactions.class,
            LocalDatabase.NewTransactions.class);

    @Test
    void aMarkInTheOwnersTableCanBeSeenAndRemoved(Payments payments) throws IOException, SQLException {
        Payment payment = new Payment("42", 1, 2, 5);
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:local");
                Statement sql = connection.createStatement()) {
            sql.execute("DROP TABLE cdilock_once; CREATE USER shop PASSWORD ''");
            sql.execute(line("CREATE TABLE") + line("GRANT"));
            sql.execute("INSERT INTO account (id, cents) VALUES (1, 100), (2, 100)");
            payments.handle(payment);
            payments.handle(payment);

            assertThat(first(sql, line("SELECT"), "expires_at")).isGreaterThan(System.currentTimeMillis());
            assertThat(sql.executeUpdate(line("DELETE"))).isOne();
            payments.handle(payment);

            assertThat(first(sql, "SELECT cents FROM account WHERE id = 2", "cents"))
                    .isEqualTo(110);
        }
    }

    @Test
    void aMarkInRedisCanBeSeenAndRemoved() throws IOException {
        try (RedisLocks locks = RedisLocks.builder(redis.uri()).build()) {
            assertThat(List.of(runs(locks), runs(locks))).containsExactly(true, false);
            String key = quotedIn("redis-cli DEL");

            assertThat(redis.server().command("KEYS", quotedIn("redis-cli --scan")))
                    .isEqualTo(List.of(key));
            redis.server().command("DEL", key);

            assertThat(runs(locks)).isTrue();
        }
    }

    private static boolean runs(RedisLocks locks) {
        return locks.named("payment:42").runOnce(Duration.ofDays(1), lease -> {});
    }

    private static long first(Statement sql, String query, String column) throws SQLException {
        try (ResultSet rows = sql.executeQuery(query)) {
            assertThat(rows.next()).as(query).isTrue();
            return rows.getLong(column);
        }
    }

    private static String quotedIn(String start) throws IOException {
        return line(start).replaceFirst(".*'(.*)'.*", "$1");
    }

    private static String line(String start) throws IOException {
        return Files.readAllLines(Path.of("../docs/once.md")).stream()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow();
    }
}
