package dev.cdilock.internal.block;

import dev.cdilock.Lease;
import dev.cdilock.internal.call.LockedCall;
import dev.cdilock.internal.call.TransactionRule;
import dev.cdilock.internal.call.Work;
import dev.cdilock.internal.engine.LeaseView;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What {@code fillOnce} does under its lock. Others see what a loader stores in a transaction only after the commit. */
record Fill<T>(
        Supplier<Optional<T>> lookup,
        Function<Lease, T> loadAndStore,
        @Nullable TransactionRule rule) implements LockedCall.Invocation<RuntimeException> {
    @Override
    public @Nullable Object body(LockedCall call) {
        Optional<T> found = lookup.get();
        if (found.isPresent()) {
            return found.get();
        }
        Work<RuntimeException> load = () -> loadAndStore.apply(new LeaseView(call.hold()));
        return rule == null ? load.run() : rule.guard(call, false).aroundLoader(load);
    }

    @Override
    public @Nullable Object finish(LockedCall call, @Nullable Object result) {
        call.returned();
        return result;
    }
}
