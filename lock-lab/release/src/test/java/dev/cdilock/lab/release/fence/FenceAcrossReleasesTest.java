package dev.cdilock.lab.release.fence;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.cdilock.internal.database.Action;
import dev.cdilock.lab.release.Release;
import dev.cdilock.lab.release.fence.Cashier.Guard;
import dev.cdilock.lab.support.database.Postgres;
import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A fenced node of the release and a current one that sets nothing, on one Redis and one PostgreSQL. The fence's table
 * is made and pruned with the statements of the released manual, and has rows before the current node starts.
 */
@Tag("wide")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FenceAcrossReleasesTest {
    private static final Duration LIMIT = Duration.ofSeconds(30);
    private static final Action NO_STALL = () -> {};
    private static final String OLD_ACCOUNT = "account:from before the upgrade";
    private static final String FLOOR = "name_hash = REPEAT('0', 64)";

    /** A token is Redis's time in microseconds, shifted left by 10 bits. */
    private static final long A_MINUTE_OF_TOKENS = 60_000_000L << 10;

    enum Side {
        RELEASED,
        CURRENT;

        Side other() {
            return this == RELEASED ? CURRENT : RELEASED;
        }
    }

    enum Stall {
        AFTER_THE_READ,
        AT_THE_COMMIT
    }

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private RedisServer redis;
    private Postgres database;
    private Cashier released;
    private Cashier current;
    private long oldToken;
    private String account;

    /** Not before all, where a missing release would show as no tests and not as skipped ones. */
    @BeforeEach
    void upgradeOneNodeOnceAndOpenAnAccount() throws Exception {
        if (current == null) {
            ReleasedApplication application = own(new ReleasedApplication());
            redis = own(RedisServer.start());
            database = own(new Postgres());
            sql("CREATE TABLE account (name TEXT PRIMARY KEY, balance BIGINT NOT NULL)");
            runTheReleasedManual();
            released = own(application.start(redis.uri(), database.url()));
            oldToken = deposit(Side.RELEASED, open(OLD_ACCOUNT));
            current = own(WeldCashier.start(redis.uri(), database.url()));
        }
        account = open("account:" + UUID.randomUUID());
    }

    @AfterAll
    void stop() throws Exception {
        while (!started.isEmpty()) {
            started.pop().close();
        }
    }

    @ParameterizedTest(name = "{0} stalls {1}, on a name that has a row: {2}")
    @CsvSource({
        "RELEASED,AFTER_THE_READ,true", "RELEASED,AFTER_THE_READ,false",
        "RELEASED,AT_THE_COMMIT,true", "RELEASED,AT_THE_COMMIT,false",
        "CURRENT,AFTER_THE_READ,true", "CURRENT,AFTER_THE_READ,false",
        "CURRENT,AT_THE_COMMIT,true", "CURRENT,AT_THE_COMMIT,false"
    })
    void aHolderThatIsOvertakenByTheOtherLosesNoUpdate(Side stalled, Stall stall, boolean hasRow) throws Exception {
        if (hasRow) {
            deposit(stalled.other(), account);
        }
        long before = balanceOf(account);

        int confirmed = overtake(stalled, stall, true);

        assertThat(confirmed).isPositive();
        assertThat(balanceOf(account)).isEqualTo(before + confirmed);
        assertThat(deposit(stalled, account)).isLessThan(deposit(stalled.other(), account));
    }

    @ParameterizedTest(name = "{0} stalls {1}")
    @CsvSource({"RELEASED,AFTER_THE_READ", "RELEASED,AT_THE_COMMIT", "CURRENT,AFTER_THE_READ", "CURRENT,AT_THE_COMMIT"})
    void withoutTheFenceTheSameStallLosesAnUpdate(Side stalled, Stall stall) throws Exception {
        assertThat(overtake(stalled, stall, false)).as("confirmed").isEqualTo(2);
        assertThat(balanceOf(account)).isOne();
    }

    @Test
    void aRowOfTheReleaseGoesOnRisingAsBothTakeTurnsAndRefusesNeither() throws Exception {
        long rows = number("SELECT COUNT(*) FROM cdilock_fence");
        List<Long> tokens = new ArrayList<>(List.of(oldToken));
        List<Long> stored = new ArrayList<>(List.of(storedToken(OLD_ACCOUNT)));

        for (int turn = 0; turn < 12; turn++) {
            tokens.add(deposit(turn % 4 < 2 ? Side.CURRENT : Side.RELEASED, OLD_ACCOUNT));
            stored.add(storedToken(OLD_ACCOUNT));
        }

        assertThat(tokens).isSorted().doesNotHaveDuplicates();
        assertThat(stored).startsWith(oldToken).isSorted().doesNotHaveDuplicates();
        assertThat(balanceOf(OLD_ACCOUNT)).isEqualTo(13);
        assertThat(number("SELECT COUNT(*) FROM cdilock_fence")).isEqualTo(rows);
    }

    @ParameterizedTest
    @EnumSource
    void theReleasesFloorRefusesAHolderThatIsOlder(Side side) throws Exception {
        long floor = number("SELECT token FROM cdilock_fence WHERE " + FLOOR);
        long newest = number("SELECT MAX(token) FROM cdilock_fence");
        sql("UPDATE cdilock_fence SET token = " + (newest + A_MINUTE_OF_TOKENS) + " WHERE " + FLOOR);
        try {
            assertThatThrownBy(() -> deposit(side, account)).hasMessageContaining("was lost");
        } finally {
            sql("UPDATE cdilock_fence SET token = " + floor + " WHERE " + FLOOR);
        }
        assertThat(balanceOf(account)).isZero();
    }

    /** One side stalls and loses its key unawares, and the other deposits. Returns how many deposits were confirmed. */
    private int overtake(Side stalled, Stall stall, boolean fenced) throws Exception {
        CompletableFuture<Void> asleep = new CompletableFuture<>();
        CompletableFuture<Void> awake = new CompletableFuture<>();
        Action sleep = () -> {
            asleep.complete(null);
            awake.get(LIMIT.toSeconds(), SECONDS);
        };
        Future<Long> first = stall == Stall.AFTER_THE_READ
                ? startDeposit(stalled, fenced, sleep, NO_STALL)
                : startDeposit(stalled, fenced, NO_STALL, sleep);
        assertThat(asleep).succeedsWithin(LIMIT);
        redis.command("DEL", String.valueOf(((List<?>) redis.command("KEYS", "*:lock:" + account)).get(0)));

        Future<Long> second = startDeposit(stalled.other(), fenced, NO_STALL, NO_STALL);
        await().atMost(LIMIT).until(() -> second.isDone() || number(database.waitersQuery()) > 0);
        awake.complete(null);

        return confirmed(first) + confirmed(second);
    }

    private static int confirmed(Future<Long> deposit) throws Exception {
        try {
            deposit.get(LIMIT.toSeconds(), SECONDS);
            return 1;
        } catch (ExecutionException refused) {
            return 0;
        }
    }

    private Future<Long> startDeposit(Side side, boolean fenced, Action afterTheRead, Action atTheCommit) {
        FutureTask<Long> deposit = new FutureTask<>(() -> deposit(side, account, fenced, afterTheRead, atTheCommit));
        new Thread(deposit, "deposit").start();
        return deposit;
    }

    private long deposit(Side side, String to) throws Exception {
        return deposit(side, to, true, NO_STALL, NO_STALL);
    }

    private long deposit(Side side, String to, boolean fenced, Action afterTheRead, Action atTheCommit)
            throws Exception {
        return side == Side.RELEASED
                ? released.deposit(to, fenced ? Guard.FENCED : Guard.DEFAULTS, afterTheRead, atTheCommit)
                : current.deposit(to, fenced ? Guard.DEFAULTS : Guard.UNFENCED, afterTheRead, atTheCommit);
    }

    /** Creates the table with its floor, and prunes it, which raises the floor. */
    private void runTheReleasedManual() throws IOException, SQLException {
        String page = Files.readString(Release.build().root().resolve("docs/fence.md"));
        for (var block :
                Pattern.compile("(?s)```sql\n(.*?)```").matcher(page).results().toList()) {
            sql(block.group(1));
        }
        assertThat(number("SELECT token FROM cdilock_fence WHERE " + FLOOR)).isPositive();
    }

    private String open(String name) throws SQLException {
        sql("INSERT INTO account VALUES ('" + name + "', 0)");
        return name;
    }

    private long balanceOf(String name) throws SQLException {
        return number("SELECT balance FROM account WHERE name = '" + name + "'");
    }

    private long storedToken(String name) throws SQLException {
        return number(
                "SELECT token FROM cdilock_fence WHERE name_hash = encode(sha256('cdilock/" + name + "'), 'hex')");
    }

    private void sql(String statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(database.url());
                Statement statement = connection.createStatement()) {
            statement.execute(statements);
        }
    }

    private long number(String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection(database.url());
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }

    private <T extends AutoCloseable> T own(T thing) {
        started.push(thing);
        return thing;
    }
}
