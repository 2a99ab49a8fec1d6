package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.harness.Build;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Pair;
import dev.cdilock.lab.containers.harness.Product;
import dev.cdilock.lab.containers.harness.Scene;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * MariaDB's default, at which a refresh would read the caller's old snapshot again. Each node's pool has one connection,
 * so the fence and JPA must share it.
 */
@Tag("wide")
@ExtendWith(OnServers.class)
class RepeatableReadIT {
    private static Bank bank;

    @BeforeAll
    static void deploy(Fleet fleet) throws Exception {
        bank = Bank.open(fleet, Product.MARIADB, 1);
        // WildFly sets read committed on the connection of a source that the application declares.
        assertThat(bank.nodes().first().call("bank/0/repeatableRead")).isEqualTo(Bank.DONE);
        assertThat(bank.nodes().second().call("bank/0/repeatableRead")).isEqualTo(Bank.DONE);
    }

    @AfterAll
    static void undeploy() throws IOException {
        bank.close();
    }

    @Test
    void aLockThatComesBeforeItsTransactionRefusesNobody() throws Exception {
        long id = bank.newWallet(0);

        assertThat(bank.nodes().rush("bank/" + id + "/deposit?locked=true")).containsOnly(Bank.DONE);

        assertThat(bank.cents(id)).isEqualTo(Pair.RUSH);
    }

    @Test
    void callersThatReadFirstStoreExactlyWhatIsConfirmed() throws Exception {
        long id = bank.newWallet(0);

        List<String> replies = bank.nodes().rush("bank/" + id + "/passIn?locked=true");

        assertThat(bank.cents(id))
                .isPositive()
                .isEqualTo(replies.stream().filter(Bank.DONE::equals).count());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCallerWhoseSnapshotIsOlderThanTheLastHoldersCommitIsRefused(boolean locked, Scene scene) throws Exception {
        long a = bank.newWallet(100);
        long b = bank.newWallet(0);

        String reply = bank.callAround(
                scene, "bank/" + a + "/transferLate/" + b + "/10", locked, () -> bank.depositOnTheSecondNode(a));

        // Payara reads outside the transaction until that writes or is fenced, so there the caller has no snapshot.
        boolean isStale = locked && !Build.property("lab.server").startsWith("payara");
        assertThat(reply).contains(isStale ? "LockLostException" : Bank.DONE);
        assertThat(bank.cents(a) + bank.cents(b)).isEqualTo(locked ? 101 : 100);
    }
}
