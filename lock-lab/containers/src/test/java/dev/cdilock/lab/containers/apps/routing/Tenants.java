package dev.cdilock.lab.containers.apps.routing;

import dev.cdilock.LockFence;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Named;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Objects;
import javax.sql.DataSource;

/** One database for each of two tenants, and a data source that leads to the thread's. */
@ApplicationScoped
public class Tenants {
    static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

    @Resource(lookup = "java:app/ledger")
    DataSource first;

    /** Quarkus goes by the name. */
    @Resource(lookup = "java:app/second")
    @Named("second")
    DataSource second;

    public DataSource of(String tenant) {
        return Objects.requireNonNull(tenant, "This thread has no tenant").equals("first") ? first : second;
    }

    @Produces
    @LockFence
    DataSource routing() {
        return (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(
                                method.getDeclaringClass() == Object.class ? this : of(CURRENT.get()), arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }
}
