package dev.cdilock.internal.cdi.boot;

import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** A container with CDI Full, where any thread may block and JNDI has the data sources. */
public record FullPlatform(FullDataAccess data) implements Platform {
    @Override
    public DataAccess dataAccess() {
        return data.withTheUnitsThatRunNow();
    }

    @Override
    public void expectGuardedDatabase() {
        dataAccess().switchOffSharedCaches();
    }

    @Override
    public Runnable beforeAnEarlyStop(Runnable action) {
        return GlassFishStop.watch(action);
    }

    @Override
    @SuppressWarnings("BanJNDI") // The name is the operator's setting, and no caller's input.
    public DataSource dataSource(String name) {
        String problem = "cdilock.fence.data-source is \"" + name + "\", but JNDI has no data source of that name."
                + " Give the name that persistence.xml has as its jta-data-source.";
        try {
            if (InitialContext.<Object>doLookup(name) instanceof DataSource found) {
                return found;
            }
        } catch (NamingException e) {
            throw new IllegalStateException(problem, e);
        }
        throw new IllegalStateException(problem);
    }
}
