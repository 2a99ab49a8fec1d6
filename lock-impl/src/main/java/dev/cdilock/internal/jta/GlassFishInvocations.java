package dev.cdilock.internal.jta;

import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Optional;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/**
 * Payara and GlassFish enlist a connection in the transaction of the current component's invocation, not in the
 * thread's. Their {@code @Transactional} clears that before it commits, so a statement in {@code beforeCompletion}
 * would get another connection and commit on its own. Only a persistence unit's data source is spared.
 */
final class GlassFishInvocations {
    private final TransactionManager manager;

    private GlassFishInvocations(TransactionManager manager) {
        this.manager = manager;
    }

    /** Empty on any other server. */
    @SuppressWarnings("BanJNDI") // The name is a constant.
    static Optional<GlassFishInvocations> find() {
        try {
            return Optional.ofNullable(InitialContext.<TransactionManager>doLookup("java:appserver/TransactionManager"))
                    .map(GlassFishInvocations::new);
        } catch (NamingException notBound) {
            return Optional.empty();
        }
    }

    /** Gives the current invocation the thread's transaction, until the result is closed. */
    Transactions.Enlisting enlist() {
        try {
            Field field = manager.getClass().getDeclaredField("invocationManager");
            field.setAccessible(true);
            Object invocation =
                    field.getType().getMethod("getCurrentInvocation").invoke(field.get(manager));
            if (invocation == null) {
                return () -> {};
            }
            Object before = invocation.getClass().getMethod("getTransaction").invoke(invocation);
            Method set = invocation.getClass().getMethod("setTransaction", Object.class);
            set.invoke(invocation, manager.getTransaction());
            return () -> restore(set, invocation, before);
        } catch (ReflectiveOperationException | SystemException e) {
            throw unknownVersion(e);
        }
    }

    private static void restore(Method set, Object invocation, @Nullable Object before) {
        try {
            set.invoke(invocation, before);
        } catch (ReflectiveOperationException e) {
            throw unknownVersion(e);
        }
    }

    private static IllegalStateException unknownVersion(Exception cause) {
        return new IllegalStateException(
                "cdi-lock cannot make this version of Payara or GlassFish write the fence inside the transaction."
                        + " Use a version that the library lists as tested, or set cdilock.guards-database=false.",
                cause);
    }
}
