package dev.cdilock.internal.engine;

import dev.cdilock.LeaseLost;
import dev.cdilock.LockListener;
import dev.cdilock.LockLostException;
import dev.cdilock.LockUse;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells the node's listeners, and the log, what happens to each call. With no listener it allocates nothing. */
final class Events {
    /** What the listeners have last heard of a call. */
    enum State {
        NEW,
        WAITING,
        GRANTED,
        ENDED
    }

    private static final System.Logger LOG = System.getLogger("dev.cdilock.internal.engine.Engine");

    private final List<LockListener> listeners;
    private final boolean tellsBlocksApart;
    private final Call unheard = new Call(null, List.of(), true);
    private final Call reentry = new Call(null, List.of(), false);

    Events(List<LockListener> listeners) {
        this.listeners = List.copyOf(listeners);
        tellsBlocksApart = listeners.stream().anyMatch(BlockListener.class::isInstance);
    }

    boolean tellsBlocksApart() {
        return tellsBlocksApart;
    }

    Call call(List<String> names, Options options, Predicate<String> isReentry) {
        if (listeners.isEmpty()) {
            return unheard;
        }
        return names.stream().allMatch(isReentry)
                ? reentry
                : new Call(new LockUse(options.template(), names), listenersOf(options), true);
    }

    private List<LockListener> listenersOf(Options options) {
        if (!tellsBlocksApart || !options.method().equals(Options.PROGRAMMATIC)) {
            return listeners;
        }
        List<LockListener> all = new ArrayList<>(listeners);
        for (LockListener listener : listeners) {
            try {
                LockListener more = listener instanceof BlockListener blocks ? blocks.forBlock(options.body()) : null;
                if (more != null) {
                    all.add(more);
                }
            } catch (Throwable thrown) {
                LOG.log(Level.WARNING, "A LockListener threw", thrown);
            }
        }
        return all;
    }

    /** The events of one call. Each is told at most once. */
    static final class Call {
        private final @Nullable LockUse use;
        private final List<LockListener> audience;
        private final boolean logs;
        private State state = State.NEW;

        private Call(@Nullable LockUse use, List<LockListener> audience, boolean logs) {
            this.audience = audience;
            this.use = use;
            this.logs = logs;
        }

        void waiting() {
            if (advance(State.NEW, State.WAITING)) {
                tell(LockListener::waiting);
            }
        }

        void granted(long waited) {
            if (advance(State.WAITING, State.GRANTED)) {
                tell((listener, use) -> listener.granted(use, Duration.ofNanos(waited)));
            }
        }

        void refused(long waited, RuntimeException reason) {
            if (advance(State.WAITING, State.ENDED)) {
                tell((listener, use) -> listener.refused(use, Duration.ofNanos(waited), reason));
            }
        }

        void released(long held) {
            if (advance(State.GRANTED, State.ENDED)) {
                tell((listener, use) -> listener.released(use, Duration.ofNanos(held)));
            }
        }

        void lost(LockLostException cause) {
            tell((listener, use) -> listener.lost(new LeaseLost(use, cause)));
            if (logs) {
                LOG.log(Level.WARNING, cause.getMessage());
            }
        }

        private boolean advance(State from, State to) {
            if (use == null) {
                return false;
            }
            synchronized (this) {
                if (state != from) {
                    return false;
                }
                state = to;
                return true;
            }
        }

        private void tell(BiConsumer<LockListener, LockUse> event) {
            if (use == null) {
                return;
            }
            for (LockListener listener : audience) {
                try {
                    event.accept(listener, use);
                } catch (Throwable thrown) {
                    // Even an Error must stop here: the caller would never get the lease that it has to close.
                    LOG.log(Level.WARNING, "A LockListener threw", thrown);
                }
            }
        }
    }
}
