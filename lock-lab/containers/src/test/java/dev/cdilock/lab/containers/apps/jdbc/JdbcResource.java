package dev.cdilock.lab.containers.apps.jdbc;

import dev.cdilock.lab.containers.apps.stage.Outcome;
import dev.cdilock.lab.containers.apps.stage.SlowCommit;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.sql.Connection;
import java.sql.Statement;
import javax.sql.DataSource;

/** An application with no JPA, which tells the library nothing of its database. */
@RequestScoped
@Path("jdbc/{id}/{caller}")
public class JdbcResource {
    @PathParam("id")
    String id;

    @PathParam("caller")
    String caller;

    @Inject
    Vault vault;

    @Resource(lookup = "java:app/ledger")
    DataSource source;

    @Resource
    TransactionSynchronizationRegistry registry;

    @POST
    @Path("guarded")
    public String guarded() {
        return Outcome.of(() -> vault.guarded(id, this::add));
    }

    @POST
    @Path("unguarded")
    public String unguarded() {
        return Outcome.of(() -> vault.unguarded(id, this::add));
    }

    /** The caller's transaction can be paused in its commit, after the fence's write. */
    @POST
    @Path("in-a-caller/{route}")
    public String inACaller(@PathParam("route") String route) {
        return Outcome.of(() -> vault.inNewTransaction(() -> {
            int total = route.equals("guarded") ? vault.guarded(id, this::add) : vault.unguarded(id, this::add);
            registry.registerInterposedSynchronization(new SlowCommit(id, caller));
            return total;
        }));
    }

    /** The outer transaction runs no SQL of its own. */
    @POST
    @Path("in-new-transactions")
    public String inNewTransactions() {
        return Outcome.of(() -> vault.guarded(id, () -> {
            vault.inNewTransaction(this::add);
            return vault.inNewTransaction(this::add);
        }));
    }

    @POST
    @Path("read-only")
    public String readOnly() {
        return Outcome.of(() -> vault.guarded(id, () -> {
            try (Connection connection = source.getConnection();
                    Statement statement = connection.createStatement()) {
                statement.execute("SET TRANSACTION READ ONLY");
                return 0;
            }
        }));
    }

    private int add() throws Exception {
        return Sql.add(source, id, caller);
    }
}
