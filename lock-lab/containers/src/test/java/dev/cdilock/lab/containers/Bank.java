package dev.cdilock.lab.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.lab.containers.apps.bank.Wallet;
import dev.cdilock.lab.containers.harness.Archive;
import dev.cdilock.lab.containers.harness.Database;
import dev.cdilock.lab.containers.harness.Fleet;
import dev.cdilock.lab.containers.harness.Pair;
import dev.cdilock.lab.containers.harness.Product;
import dev.cdilock.lab.containers.harness.Reply;
import dev.cdilock.lab.containers.harness.Scene;
import dev.cdilock.lab.containers.harness.Wars;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** The application {@code bank} on two nodes, with a database of its own. Its two units set nothing, and share a source. */
record Bank(Database database, Pair nodes) implements AutoCloseable {
    static final String DONE = "returned done";

    private static final AtomicLong IDS = new AtomicLong();

    /** WildFly needs the property to find a data source that the application itself declares. */
    private static final String UNIT = """
            <persistence-unit name="%s">
              <jta-data-source>java:app/bank</jta-data-source>
              <properties><property name="wildfly.jpa.twophasebootstrap" value="false"/></properties>
            </persistence-unit>""";

    private static final String TABLES = """
            Wallet (id BIGINT PRIMARY KEY, cents BIGINT NOT NULL)
            Invoice (id BIGINT PRIMARY KEY, total BIGINT NOT NULL, payer_id BIGINT)
            Line (id BIGINT PRIMARY KEY, amount BIGINT NOT NULL, invoice_id BIGINT)
            stamp (invoice_id BIGINT, word VARCHAR(20))
            Voucher (id BIGINT PRIMARY KEY, uses BIGINT NOT NULL, version BIGINT NOT NULL)""";

    static Bank open(Fleet fleet, Product product, int poolSize, String... morePackages)
            throws IOException, SQLException {
        Database database = fleet.database(product).sibling();
        for (String table : TABLES.lines().toList()) {
            database.execute("CREATE TABLE " + table);
        }
        database.execute("INSERT INTO Wallet VALUES (0, 0)");
        Archive war = Wars.withUrl("bank-" + product, fleet.redis(), "bank")
                .packages(morePackages)
                .config("cdilock.max-wait=1m", Wars.LONG_GRACE)
                .dataSource("bank", database.source().withPoolSize(poolSize))
                .resource(
                        "META-INF/persistence.xml",
                        "<persistence xmlns='https://jakarta.ee/xml/ns/persistence' version='3.0'>",
                        UNIT.formatted("bank"),
                        UNIT.formatted("audit"),
                        "</persistence>");
        for (String unit : List.of("bank", "audit")) {
            war.resource(
                    "application.properties",
                    "quarkus.hibernate-orm." + unit + ".datasource=<default>",
                    "quarkus.hibernate-orm." + unit + ".packages=" + Wallet.class.getPackageName());
        }
        return new Bank(database, fleet.deployOnTwoNodes(war));
    }

    /** Returns the id of a new wallet. The next nine ids are free too. */
    long newWallet(long cents) throws SQLException {
        long id = IDS.addAndGet(10);
        database.execute("INSERT INTO Wallet VALUES (?, ?)", id, cents);
        return id;
    }

    long cents(long id) throws SQLException {
        return database.number("SELECT cents FROM Wallet WHERE id = ?", id);
    }

    /** Has the first node read, lets something else happen, and returns the first node's reply. */
    String callAround(Scene scene, String path, boolean locked, Action meanwhile) throws Exception {
        scene.pauseAt("read");
        CompletableFuture<Reply> call = nodes.first().start(path + "?scene=" + scene.id() + "&locked=" + locked);
        scene.await("read", call);
        meanwhile.run();
        scene.resume("read");
        return call.join().body();
    }

    void depositOnTheSecondNode(long id) {
        assertThat(nodes.second().call("bank/" + id + "/deposit?locked=true")).isEqualTo(DONE);
    }

    @Override
    public void close() throws IOException {
        nodes.close();
    }

    interface Action {
        void run() throws Exception;
    }
}
