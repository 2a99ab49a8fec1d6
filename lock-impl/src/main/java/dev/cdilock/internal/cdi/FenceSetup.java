package dev.cdilock.internal.cdi;

import dev.cdilock.LockSettings;
import dev.cdilock.internal.engine.Engine;
import dev.cdilock.internal.fence.Fence;
import dev.cdilock.internal.jta.Transactions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The three things that a fence needs, as far as an application has them. */
record FenceSetup(
        @Nullable Transactions transactions, @Nullable FenceSource dataSource, boolean hasHook) {
    /** Returns null if something is {@link #missing}. */
    @Nullable
    Fence start(LockSettings settings, Engine engine) {
        return transactions == null || dataSource == null || !hasHook
                ? null
                : new Fence(transactions, dataSource, settings, engine::raiseTokens);
    }

    /** Says what the application must add, in sentences; empty if nothing. */
    String missing() {
        List<String> advice = new ArrayList<>();
        if (transactions == null) {
            advice.add("The fence needs JTA, but there is no TransactionSynchronizationRegistry in JNDI or as a bean.");
        }
        if (dataSource == null) {
            advice.add("The fence has no data source. Produce the JTA DataSource that fenced code writes to with the"
                    + " qualifier @LockFence, or set cdilock.fence.data-source to its JNDI name.");
        } else if (!hasHook) {
            advice.add(
                    "The fence's data source became known too late to intercept transactions. Name it with a"
                            + " @LockFence producer in a bean class, or also set cdilock.fence.data-source in the configuration.");
        }
        return String.join(" ", advice);
    }
}
