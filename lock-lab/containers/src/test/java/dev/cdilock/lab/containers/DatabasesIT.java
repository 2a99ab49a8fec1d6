package dev.cdilock.lab.containers;

import static dev.cdilock.lab.containers.Overtaking.IN_THE_BODY;
import static dev.cdilock.lab.containers.Overtaking.IN_THE_COMMIT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cdilock.LockUnavailableException;
import dev.cdilock.lab.containers.apps.jdbc.Migration;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Build;
import dev.cdilock.lab.containers.harness.Database;
import dev.cdilock.lab.containers.harness.Deployment;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.OnServers;
import dev.cdilock.lab.containers.harness.Pair;
import dev.cdilock.lab.containers.harness.Patience;
import dev.cdilock.lab.containers.harness.Product;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Source;
import dev.cdilock.lab.containers.harness.Source.Enlistment;
import dev.cdilock.lab.containers.harness.Wars;
import dev.cdilock.lab.support.database.PgBouncer;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fence on real databases, through each server's own pools. A deployment is slow, so each serves several checks. */
@Tag("wide")
@ExtendWith(OnServers.class)
class DatabasesIT {
    private static final String OPT_OUT = "guardsDatabase = false";
    private static final String OLD_ROW = "1".repeat(64);

    private final Fleet fleet;
    private final Scene scene;

    DatabasesIT(Fleet fleet, Scene scene) {
        this.fleet = fleet;
        this.scene = scene;
    }

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource({
        "POSTGRESQL, XA, payara6 payara7 wildfly",
        "POSTGRESQL, LOCAL, payara6",
        "MARIADB, XA, payara6 wildfly quarkus",
        "MYSQL, XA, payara6"
    })
    void anApplicationWithJpaLosesNoUpdateAndPrunesItsTable(Product product, Enlistment enlistment, String servers)
            throws Exception {
        runsOn(servers);
        Database database = newDatabase(product);
        Archive war = application(
                        "jpa" + product + enlistment, database.source().with(enlistment), "ledger", "fence")
                .persistenceUnit("ledger");

        try (Pair nodes = fleet.deployOnTwoNodes(war)) {
            database.execute("INSERT INTO cdilock_fence VALUES (?, 1)", OLD_ROW);
            assertARushIsExact(nodes, database, path("fence", "guarded/TRANSACTIONAL"));
            awaitPruned(database);

            Overtaking overtaking = new Overtaking(fleet, nodes, database, "fence");
            for (String shape : List.of("TRANSACTIONAL", "BLOCK", "SECOND_BY_HAND")) {
                for (String stall : List.of(IN_THE_BODY, IN_THE_COMMIT)) {
                    overtaking.assertLosesNothing(stall, "guarded/" + shape);
                    overtaking.assertLosesAnUpdate(stall, "unguarded/" + shape);
                }
            }
            assertThat(nodes.first().call(path("fence", "requires-new"))).isEqualTo("returned " + (Pair.RUSH + 1));
        }
    }

    @Test
    void plainJdbcBehindAPgBouncerThatIsDownAtTheStartIsGuardedOnceItIsUp() throws Exception {
        Database database = newDatabase(Product.PGBOUNCER);
        PgBouncer bouncer = (PgBouncer) database.server();
        bouncer.stop();

        try (Pair nodes = fleet.deployOnTwoNodes(application("bounced", database.source(), "jdbc"))) {
            assertThat(nodes.first().call(path("jdbc", "guarded")))
                    .startsWith("threw " + LockUnavailableException.class.getName())
                    .contains(OPT_OUT);
            bouncer.start();

            assertARushIsExact(nodes, database, path("jdbc", "guarded"));
            Overtaking overtaking = new Overtaking(fleet, nodes, database, "jdbc");
            overtaking.assertLosesNothing(IN_THE_BODY, "guarded");
            overtaking.assertLosesAnUpdate(IN_THE_BODY, "unguarded");
            overtaking.assertLosesNothing(IN_THE_COMMIT, "in-a-caller/guarded");
            overtaking.assertLosesAnUpdate(IN_THE_COMMIT, "in-a-caller/unguarded");
        }
    }

    @Test
    void aUserWhoMayNotCreateTheTableIsGivenStatementsThatAreEnoughEvenOnAPoolOfTwo() throws Exception {
        runsOn("payara6 wildfly quarkus");
        Database database = newDatabase(Product.POSTGRESQL);
        database.execute("CREATE USER clerk PASSWORD '" + database.source().password() + "'");
        database.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC");
        database.execute("GRANT SELECT, UPDATE ON counter TO clerk");
        Source clerks = database.source().withUser("clerk").withPoolSize(2);

        String log = refusal(application("forbidden", clerks, "jdbc"));
        assertThat(log).as("the application's own start comes first").contains(Migration.UNTOUCHED);
        String statements = log.replaceFirst("(?s).*?(CREATE TABLE cdilock_fence .*?GRANT .*?;).*", "$1");
        assertThat(statements).startsWith("CREATE TABLE");
        database.execute(statements.replace("<user>", "clerk"));

        try (Deployment node = fleet.spare().deploy(application("granted", clerks, "jdbc"))) {
            assertThat(node.call(path("jdbc", "in-new-transactions"))).isEqualTo("returned 2");
            assertThat(database.total(scene.id())).isEqualTo(2);
            assertThat(node.call(path("jdbc", "read-only")))
                    .startsWith("threw ")
                    .contains("take the lock as shared", OPT_OUT);
        }
    }

    @Test
    void aSourceThatIsNotEnlistedFailsTheDeployment() throws Exception {
        runsOn("payara6 wildfly");
        Source outside = newDatabase(Product.POSTGRESQL).source().with(Enlistment.NONE);
        Archive war = application("outside", outside, "jdbc")
                .config("cdilock.fence.data-source=" + fleet.server().nameOfFirstSource("ledger"));

        assertThat(refusal(war)).contains("not part of the JTA transaction", OPT_OUT);
    }

    @Test
    void aRoutingSourceGuardsEachTenantsDatabaseAndNoOther() throws Exception {
        runsOn("payara6 wildfly quarkus");
        Database first = newDatabase(Product.POSTGRESQL);
        Database second = newDatabase(Product.POSTGRESQL);
        Archive war = application("routing", first.source(), "jdbc", "routing").dataSource("second", second.source());

        try (Pair nodes = fleet.deployOnTwoNodes(war)) {
            new Overtaking(fleet, nodes, first, "routing").assertLosesNothing(IN_THE_BODY, "first/first/guarded");
            Overtaking inTheSecond = new Overtaking(fleet, nodes, second, "routing");
            inTheSecond.assertLosesNothing(IN_THE_BODY, "second/second/guarded");
            inTheSecond.assertLosesAnUpdate(IN_THE_BODY, "second/second/unguarded");

            assertThat(nodes.first().call(path("routing", "first/second/guarded")))
                    .startsWith("threw ")
                    .contains("make them XA data sources", OPT_OUT);
            assertThat(second.total(scene.id())).isZero();
            assertThat(nodes.first().call(path("routing", "first/second/unguarded")))
                    .isEqualTo("returned 1");
        }
    }

    /** Each database need not meet each server. */
    private static void runsOn(String servers) {
        assumeTrue(List.of(servers.split(" ")).contains(Build.property("lab.server")));
    }

    private void assertARushIsExact(Pair nodes, Database database, String path) throws SQLException {
        assertThat(nodes.rush(path)).allMatch(reply -> reply.startsWith("returned "));
        assertThat(database.total(scene.id())).isEqualTo(Pair.RUSH);
    }

    private static void awaitPruned(Database database) {
        Patience.await("the old row is pruned")
                .until(() -> database.number("SELECT COUNT(*) FROM cdilock_fence WHERE name_hash = ?", OLD_ROW) == 0);
    }

    private String refusal(Archive war) throws Exception {
        try (Deployment deployment = fleet.spare().startDeploying(war)) {
            assertThat(deployment.succeeds()).as("deployed").isFalse();
            assertThat(fleet.spare().libraryThreads()).isEmpty();
            return deployment.log();
        }
    }

    private Database newDatabase(Product product) throws SQLException {
        Database database = fleet.database(product).sibling();
        database.createCounter(scene.id());
        return database;
    }

    private Archive application(String name, Source source, String... packages) throws IOException {
        return Wars.withUrl(name, fleet.redis(), packages)
                .config(Wars.LONG_GRACE, "cdilock.max-wait=1m")
                .dataSource("ledger", source);
    }

    private String path(String resource, String route) {
        return String.join("/", resource, scene.id(), "any", route);
    }
}
