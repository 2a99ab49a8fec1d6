package dev.cdilock.internal.quarkus;

import static dev.cdilock.internal.quarkus.QuarkusDataAccess.DEFAULT_DATA_SOURCE;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.cdi.boot.DataAccess;
import dev.cdilock.internal.cdi.boot.Platform;
import dev.cdilock.internal.cdi.intercept.PendingCall;
import dev.cdilock.internal.config.SettingSource;
import io.quarkus.runtime.BlockingOperationControl;
import io.quarkus.runtime.BlockingOperationNotAllowedException;
import io.smallrye.config.Expressions;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.literal.NamedLiteral;
import jakarta.enterprise.inject.spi.BeanManager;
import java.util.concurrent.CompletionStage;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Quarkus has event loops, which must never wait for Redis, and no JNDI. */
record QuarkusPlatform(BeanManager beans, Releasers releasers, DataAccess dataAccess) implements Platform {
    @Override
    public @Nullable Object dispatch(PendingCall call) throws Exception {
        if (call.returnsUni()) {
            return UniCall.deferred(call, releasers);
        }
        if (!BlockingOperationControl.isBlockingAllowed()) {
            throw refusal("@Locked on " + call.describe(), ", or have the method return a Uni");
        }
        if (!call.returnsStage()) {
            return call.run();
        }
        Detour detour = new Detour(releasers);
        Object result =
                call.run(body -> () -> body.run() instanceof CompletionStage<?> stage ? detour.away(stage) : null);
        return result instanceof CompletionStage<?> stage ? detour.back(stage) : result;
    }

    @Override
    public void beforeLocksBlock() {
        if (!BlockingOperationControl.isBlockingAllowed()) {
            throw refusal("Waiting for a lock", ", or use acquireAsync() or a @Locked method that returns a Uni");
        }
    }

    @Override
    public void beforeInspectorBlocks() {
        if (!BlockingOperationControl.isBlockingAllowed()) {
            throw refusal("LockInspector", "");
        }
    }

    @Override
    public DataSource dataSource(String name) {
        Instance<DataSource> found = beans.createInstance()
                .select(
                        DataSource.class,
                        name.equals(DEFAULT_DATA_SOURCE) ? Default.Literal.INSTANCE : NamedLiteral.of(name));
        if (!found.isResolvable()) {
            throw new IllegalStateException("cdilock.fence.data-source is \"" + name + "\", but Quarkus has no data"
                    + " source of that name. Give " + DEFAULT_DATA_SOURCE
                    + ", or the name in quarkus.datasource.<name>.");
        }
        return found.get();
    }

    @Override
    public LockSettings withItsRedis(LockSettings settings) {
        SettingSource source = SettingSource.ofContainer();
        // Quarkus's own look-up knows the active profile, which the sources do not.
        return new QuarkusRedis(
                        source.values(),
                        key -> Expressions.withoutExpansion(
                                () -> source.values().apply(key)))
                .addTo(settings);
    }

    private static BlockingOperationNotAllowedException refusal(String what, String otherFix) {
        return new BlockingOperationNotAllowedException(
                "%s would block the event loop %s. Put @Blocking on the endpoint or consumer that leads here%s."
                        .formatted(what, Thread.currentThread().getName(), otherFix));
    }
}
