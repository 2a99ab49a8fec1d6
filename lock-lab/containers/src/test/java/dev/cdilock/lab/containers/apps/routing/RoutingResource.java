package dev.cdilock.lab.containers.apps.routing;

import dev.cdilock.lab.containers.apps.jdbc.Sql;
import dev.cdilock.lab.containers.apps.jdbc.Vault;
import dev.cdilock.lab.containers.apps.stage.Outcome;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.concurrent.Callable;

/** Adds one to a counter in a database that need not be the tenant's, where the fence is. */
@RequestScoped
@Path("routing/{id}/{caller}/{tenant}/{database}/{guard}")
public class RoutingResource {
    @Inject
    Vault vault;

    @Inject
    Tenants tenants;

    @POST
    public String add(
            @PathParam("id") String id,
            @PathParam("caller") String caller,
            @PathParam("tenant") String tenant,
            @PathParam("database") String database,
            @PathParam("guard") String guard) {
        Callable<Integer> add = () -> Sql.add(tenants.of(database), id, caller);
        Tenants.CURRENT.set(tenant);
        try {
            return Outcome.of(() -> guard.equals("guarded") ? vault.guarded(id, add) : vault.unguarded(id, add));
        } finally {
            Tenants.CURRENT.remove();
        }
    }
}
