package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.harness.Build;
import dev.cdilock.lab.containers.harness.Database;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Pair;
import dev.cdilock.lab.containers.harness.Product;
import dev.cdilock.lab.containers.harness.Quarkus;
import dev.cdilock.lab.containers.harness.Scene;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary JPA code on PostgreSQL at read committed. Where a test also runs unlocked, that run shows the loss. */
@ExtendWith(OnServers.class)
@Tag("wide")
class JpaIT {
    private static Bank bank;

    @BeforeAll
    static void deploy(Fleet fleet) throws Exception {
        bank = fleet.server() instanceof Quarkus
                ? Bank.open(fleet, Product.POSTGRESQL, 20)
                : Bank.open(fleet, Product.POSTGRESQL, 20, "bankejbs");
    }

    @AfterAll
    static void undeploy() throws IOException {
        bank.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"deposit", "readThenCall", "passIn", "passInFromTheSecondUnit"})
    void everyConfirmedDepositIsStoredWhateverTheCallerHadRead(String how) throws Exception {
        long locked = bank.newWallet(0);
        long control = bank.newWallet(0);

        assertThat(bank.nodes().rush("bank/" + locked + "/" + how + "?locked=true"))
                .containsOnly(Bank.DONE);
        assertThat(bank.nodes().rush("bank/" + control + "/" + how)).containsOnly(Bank.DONE);

        assertThat(bank.cents(locked)).isEqualTo(Pair.RUSH);
        assertThat(bank.cents(control)).isLessThan(Pair.RUSH);
    }

    @Test
    void transfersOnTwoNodesInTurnMakeNoMoney() throws Exception {
        long a = bank.newWallet(100);
        long b = bank.newWallet(0);
        long c = bank.newWallet(0);

        assertThat(bank.nodes().first().call("bank/" + a + "/transfer/" + b + "/1"))
                .isEqualTo(Bank.DONE);
        assertThat(bank.nodes().second().call("bank/" + a + "/transfer/" + c + "/99"))
                .isEqualTo(Bank.DONE);
        assertThat(bank.nodes().first().call("bank/" + a + "/transfer/" + b + "/99"))
                .contains("cannot send");

        assertThat(List.of(bank.cents(a), bank.cents(b), bank.cents(c))).containsExactly(0L, 1L, 99L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTransferWhoseCallerHadReadTheWalletsMakesNoMoney(boolean locked, Scene scene) throws Exception {
        long a = bank.newWallet(100);
        long b = bank.newWallet(0);
        long c = bank.newWallet(0);

        bank.callAround(
                scene,
                "bank/" + a + "/transferLate/" + b + "/99",
                locked,
                () -> bank.nodes().second().call("bank/" + a + "/transfer/" + c + "/99"));

        assertThat(bank.cents(a) + bank.cents(b) + bank.cents(c)).isEqualTo(locked ? 100 : 199);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRefreshCostsNoChangeAndARowThatIsGoneFailsNothing(boolean locked, Scene scene) throws Exception {
        long id = newInvoice();
        Database database = bank.database();

        String reply = bank.callAround(scene, "bank/" + id + "/settle/false", locked, () -> {
            bank.depositOnTheSecondNode(id);
            database.execute("DELETE FROM Wallet WHERE id = ?", id + 1);
            database.execute("UPDATE Invoice SET total = 1000 WHERE id = ?", id);
            database.execute("INSERT INTO Line VALUES (?, 100, ?)", id + 1, id);
            database.execute("INSERT INTO stamp VALUES (?, 'second')", id);
            database.execute("UPDATE Voucher SET uses = 1, version = 2 WHERE id = ?", id);
        });

        assertThat(reply).isEqualTo(Bank.DONE);
        assertThat(database.number("SELECT amount FROM Line WHERE id = ?", id)).isEqualTo(11);
        assertThat(database.number("SELECT total FROM Invoice WHERE id = ?", id))
                .isEqualTo(locked ? 1111 : 11);
        assertThat(database.number(
                        "SELECT COUNT(*) FROM stamp WHERE invoice_id = ? AND word = ?",
                        id,
                        locked ? "after 2" : "after 1"))
                .isOne();
        assertThat(bank.cents(id)).isEqualTo(locked ? 2 : 1);
    }

    @Test
    void theVersionCheckStillFires(Scene scene) throws Exception {
        long id = newInvoice();

        String reply = bank.callAround(
                scene,
                "bank/" + id + "/settle/true",
                true,
                () -> bank.database().execute("UPDATE Voucher SET uses = 1, version = 2 WHERE id = ?", id));

        assertThat(reply).containsAnyOf("OptimisticLockException", "StaleObjectStateException");
        assertThat(bank.database().number("SELECT amount FROM Line WHERE id = ?", id))
                .isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aThousandLockedCallsOnEntitiesThatWereAllReadFirstCommit(boolean locked, Scene scene) throws Exception {
        long from = 1_000_000;
        bank.database().execute("DELETE FROM Wallet WHERE id >= ?", from);
        bank.database().execute("INSERT INTO Wallet SELECT ? + n, 0 FROM generate_series(0, 999) n", from);

        String reply = bank.callAround(
                scene, "bank/" + from + "/depositInEach", locked, () -> bank.depositOnTheSecondNode(from + 999));

        assertThat(reply).isEqualTo(Bank.DONE);
        assertThat(bank.database().number("SELECT SUM(cents) FROM Wallet WHERE id >= ?", from))
                .isEqualTo(locked ? 1001 : 1000);
    }

    @Test
    void aStartupEjbThatReadsAndThenTakesTheFirstLockReadsAfresh() throws Exception {
        assertThat(bank.cents(0)).as("two deposits by each node").isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStatefulEjbsExtendedContextIsBroughtUpToDate(boolean locked, Scene scene) throws Exception {
        long id = bank.newWallet(0);

        assertThat(bank.callAround(scene, "visit/" + id, locked, () -> bank.depositOnTheSecondNode(id)))
                .isEqualTo(Bank.DONE);

        assertThat(bank.cents(id)).isEqualTo(locked ? 2 : 1);
    }

    @Test
    void theStartSaysInOneLineWhichCachesItSwitchedOff() throws Exception {
        List<String> lines = bank.nodes()
                .first()
                .startUpLog()
                .lines()
                .filter(line -> line.contains("shared cache"))
                .toList();

        if (Build.property("lab.server").startsWith("payara")) {
            assertThat(lines).singleElement().asString().contains("bank", "audit");
        } else {
            assertThat(lines).isEmpty();
        }
    }

    private static long newInvoice() throws SQLException {
        long id = bank.newWallet(0);
        bank.database().execute("INSERT INTO Wallet VALUES (?, 0)", id + 1);
        bank.database().execute("INSERT INTO Invoice VALUES (?, 0, ?)", id, id);
        bank.database().execute("INSERT INTO Line VALUES (?, 10, ?)", id, id);
        bank.database().execute("INSERT INTO stamp VALUES (?, 'first')", id);
        bank.database().execute("INSERT INTO Voucher VALUES (?, 0, 1)", id);
        return id;
    }
}
