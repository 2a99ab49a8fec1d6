package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Database;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Product;
import dev.cdilock.lab.containers.harness.Wars;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("wide")
@ExtendWith(OnServers.class)
class TwoDatabasesIT {
    private final Fleet fleet;
    private final Database north;

    TwoDatabasesIT(Fleet fleet) throws SQLException {
        this.fleet = fleet;
        north = fleet.database(Product.POSTGRESQL).sibling();
    }

    @Test
    void aLockedMethodThatIsTransactionalFailsTheDeploymentWithTheChoices() throws Exception {
        try (Deployment deployment =
                fleet.spare().startDeploying(war("undecided").packages("branchmanager"))) {
            assertThat(deployment.succeeds()).isFalse();
            assertThat(deployment.log().lines())
                    .anySatisfy(line ->
                            assertThat(line).contains("north", "south", "@LockFence", "cdilock.fence.data-source"));
            assertThat(deployment.log()).contains("closeTheBooks");
        }
    }

    @Test
    void anotherLockFailsWhenATransactionFirstJoinsIt() throws Exception {
        try (Deployment deployment = fleet.spare().deploy(war("branches"))) {
            assertThat(deployment.call("branches/alone")).isEqualTo("returned true");
            assertThat(deployment.call("branches/transaction")).contains("north", "south", "@LockFence");
            assertThat(north.number("SELECT COUNT(*) FROM counter")).isZero();
        }
    }

    /** Nothing uses the first source, which on Quarkus would be the default. */
    private Archive war(String name) throws IOException {
        Database other = fleet.database(Product.POSTGRESQL);
        return Wars.withUrl(name, fleet.redis(), "branches")
                .config("quarkus.datasource.active=false", Wars.LONG_GRACE)
                .dataSource("unused", other.source())
                .dataSource("north", north.source())
                .dataSource("south", other.source());
    }
}
