package dev.cdilock.internal.engine;

import dev.cdilock.LeaseLost;
import dev.cdilock.LockListener;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUse;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Tells the node's listeners, and the log, what happens to each call. With no listener it allocates nothing. */
final class Events {
    private static final System.Logger LOG = System.getLogger(Engine.class.getName());

    private final List<LockListener> listeners;
    private final Call unheard = new Call(null, true);
    private final Call reentry = new Call(null, false);

    Events(List<LockListener> listeners) {
        this.listeners = List.copyOf(listeners);
    }

    Call call(Engine engine, List<String> names, Options options, boolean onThread) {
        if (listeners.isEmpty()) {
            return unheard;
        }
        if (onThread && names.stream().allMatch(engine::heldByThisThread)) {
            return reentry;
        }
        return new Call(new LockUse(options.template(), names), true);
    }

    /** Spells a name for a message, on one line. */
    static String quoted(String name) {
        return '"' + name.replaceAll("\\R|\\p{Cntrl}", " ") + '"';
    }

    /** The events of one call. */
    final class Call {
        private final @Nullable LockUse use;
        private final boolean logs;

        private Call(@Nullable LockUse use, boolean logs) {
            this.use = use;
            this.logs = logs;
        }

        void waiting() {
            tell(LockListener::waiting);
        }

        void granted(long waited) {
            tell((listener, use) -> listener.granted(use, Duration.ofNanos(waited)));
        }

        void refused(long waited, RuntimeException reason) {
            tell((listener, use) -> listener.refused(use, Duration.ofNanos(waited), reason));
        }

        void released(long held) {
            tell((listener, use) -> listener.released(use, Duration.ofNanos(held)));
        }

        void lost(LockLostException cause) {
            tell((listener, use) -> listener.lost(new LeaseLost(use, cause)));
            if (logs) {
                LOG.log(Level.WARNING, cause.getMessage());
            }
        }

        private void tell(BiConsumer<LockListener, LockUse> event) {
            if (use == null) {
                return;
            }
            for (LockListener listener : listeners) {
                try {
                    event.accept(listener, use);
                } catch (RuntimeException | Error e) {
                    // Even an Error must stop here: the caller would never get the lease that it has to close.
                    LOG.log(Level.WARNING, "A LockListener threw", e);
                }
            }
        }
    }
}
