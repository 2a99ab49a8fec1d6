package dev.cdilock.internal.engine;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.internal.store.Outbox;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call's hold on its grants, one for each name. The acquisition fills it and opens it; then it is the caller's
 * lease until it is closed. The extra public methods let the CDI layer fit it to transactions and async methods.
 */
public final class Hold implements HeldLease {
    private final Engine engine;
    private final List<String> names;
    private final Options options;
    private final Events.Call call;
    private final LossSignal signal;
    private final Grant[] grants;
    private final long[] tokens;
    private int size;
    private long openedAt;

    /** The thread that may re-enter. */
    private volatile @Nullable Thread thread;

    private volatile boolean closed;
    private volatile boolean committed;
    private boolean opened;

    /** This hold's entry among its thread's, while it is one that {@code current()} may return. */
    private volatile HoldStacks.@Nullable Entry entry;

    Hold(Engine engine, List<String> names, Options options, @Nullable Thread thread, Events.Call call) {
        this.engine = engine;
        this.names = names;
        this.options = options;
        this.thread = thread;
        this.call = call;
        signal = new LossSignal(engine.scheduler, call, options.interrupts() ? thread : null);
        grants = new Grant[names.size()];
        tokens = new long[names.size()];
    }

    void add(Grant grant, long token) {
        grants[size] = grant;
        tokens[size++] = token;
    }

    int size() {
        return size;
    }

    /** Makes this the caller's lease and returns null, unless a name has lapsed already: then returns that name. */
    @Nullable
    String open() {
        for (int i = 0; i < size; i++) {
            if (!grants[i].isValid()) {
                return names.get(i);
            }
        }
        opened = true;
        openedAt = engine.scheduler.now();
        signal.arm();
        Duration maxHold = options.maxHold();
        if (maxHold != null) {
            for (Grant grant : grants) {
                grant.line.update(() -> grant.limit(this, openedAt + maxHold.toNanos()));
            }
        }
        Thread owner = thread;
        if (owner != null) {
            entry = engine.stacks.push(owner, this);
        }
        return null;
    }

    long openedAt() {
        return openedAt;
    }

    @Nullable
    Thread thread() {
        return thread;
    }

    void lost(String name, String reason) {
        if (!closed) {
            signal.raise(name, reason);
        }
    }

    public Options options() {
        return options;
    }

    @Override
    public long fencingToken() {
        if (names.size() > 1) {
            throw new IllegalStateException("This lease covers several names: call fencingToken(name)");
        }
        return fencingToken(names.get(0));
    }

    @Override
    public long fencingToken(String name) {
        if (!options.exclusive()) {
            throw new IllegalStateException("Only an exclusive lease has a fencing token; this one admits others");
        }
        int index = Collections.binarySearch(names, name);
        if (index < 0) {
            throw new IllegalArgumentException("This lease does not cover " + Events.quoted(name));
        }
        return tokens[index];
    }

    @Override
    public boolean isValid() {
        for (Grant grant : grants) {
            if (!grant.isValid()) {
                return false;
            }
        }
        // Read last: once this hold is closed, its grants may be valid for the next holder.
        return !closed && !signal.isRaised();
    }

    @Override
    public void ensureValid() {
        if (!isValid()) {
            LockLostException loss = signal.exception();
            throw loss != null ? loss : new LockLostException(names.get(0), "this lease is closed");
        }
    }

    @Override
    public void onLost(Runnable action) {
        signal.onLost(Objects.requireNonNull(action, "action"));
    }

    /** Ends {@code interruptOnLoss}. On the body's thread, it also clears the interrupt that a loss caused. */
    public void endBody() {
        signal.stopInterrupting();
    }

    /** Stops being {@code current()}. The thread can still re-enter. */
    public void leaveStack() {
        endBody();
        HoldStacks.Entry mine = entry;
        if (mine != null) {
            entry = null;
            engine.stacks.remove(mine);
        }
    }

    /** Stops belonging to the thread, which from now on waits for these names as any other does. */
    public void leaveThread() {
        leaveStack();
        thread = null;
    }

    /** Notes that a transaction committed under this hold, and so under the holds that it re-entered on every name. */
    public void markCommitted() {
        committed = true;
        List<Hold> around = null;
        for (Grant grant : grants) {
            List<Hold> holds;
            synchronized (grant.line) {
                holds = grant.holds();
            }
            List<Hold> outer = holds.subList(0, Math.max(0, holds.indexOf(this)));
            around = around == null
                    ? outer
                    : around.stream().filter(outer::contains).toList();
        }
        Objects.requireNonNull(around).forEach(outer -> outer.committed = true);
    }

    public boolean committed() {
        return committed;
    }

    @Override
    public void close() {
        LockLostException loss = release();
        if (loss != null) {
            throw loss;
        }
    }

    /** Closes this hold, and returns what {@link #close} would throw. */
    public @Nullable LockLostException release() {
        // Reading the clock raises a loss that no timer has noticed yet.
        boolean unused = isValid();
        return leave(true, engine.patience) ? signal.exception() : null;
    }

    /** Closes a hold that no caller received, waiting at most this long for the store. */
    void discard(long nanos) {
        leave(false, nanos);
    }

    private boolean leave(boolean received, long nanos) {
        synchronized (this) {
            if (closed) {
                return false;
            }
            closed = true;
        }
        leaveThread();
        long now = engine.scheduler.now();
        // After shutdown nothing can be sent, and an undeployed application cannot even load another class.
        if (!engine.isStopped()) {
            for (Release release : leaveGrants(received, nanos)) {
                if (release.awaitGone(now + nanos)) {
                    signal.raise(release.name, "Redis no longer had it at the release");
                }
            }
        }
        if (opened) {
            call.released(now - openedAt);
        }
        return true;
    }

    private List<Release> leaveGrants(boolean received, long nanos) {
        List<Release> releases = new ArrayList<>(size);
        for (int i = size - 1; i >= 0; i--) {
            Line line = grants[i].line;
            Release release;
            Outbox outbox;
            synchronized (line) {
                release = grants[i].leave(this, received);
                outbox = line.finish();
            }
            if (release != null) {
                releases.add(release);
            }
            if (outbox != null) {
                outbox.sendWithin(size == 1 ? nanos : 0);
            }
        }
        return releases;
    }
}
