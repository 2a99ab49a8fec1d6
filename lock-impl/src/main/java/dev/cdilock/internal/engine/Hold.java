package dev.cdilock.internal.engine;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
import dev.cdilock.internal.engine.lock.Caller;
import dev.cdilock.internal.engine.lock.LocalLock;
import dev.cdilock.internal.engine.lock.LocalLocks;
import dev.cdilock.internal.engine.lock.Receipt;
import dev.cdilock.internal.engine.lock.Refusals;
import dev.cdilock.internal.engine.lock.RoundTrip;
import dev.cdilock.internal.engine.lock.Share;
import dev.cdilock.internal.store.Names;
import dev.cdilock.internal.store.Tokens;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call's hold on its grants, one for each name. The acquisition fills it and opens it; then it is the user's lease
 * until it is closed. The extra public methods let the layers above fit it to transactions and async methods.
 */
public final class Hold implements HeldLease, Caller {
    private enum State {
        ACQUIRING,
        OPEN,
        CLOSED,
        /** Ended without the user having received the lease. */
        DISCARDED
    }

    final Events.Call events;

    private final List<String> names;
    private final Options options;
    private final String threadName;
    private final LocalLocks node;
    private final HoldStacks stacks;
    private final Bodies bodies;
    private final LossSignal loss;
    private final Part[] parts;
    private int size;
    private long openedAt;
    private Runnable wakeUp;
    private volatile State state = State.ACQUIRING;
    private volatile boolean downgraded;
    private volatile boolean committed;
    private volatile boolean abandoned;
    private volatile boolean isBody;
    private volatile @Nullable Thread thread;
    private volatile @Nullable BooleanSupplier mayReenter;
    private volatile @Nullable TransactionJoiner transactionJoiner;

    /** This hold's entry among its thread's, while it is one that {@code current()} may return. */
    private volatile HoldStacks.@Nullable Entry entry;

    private record Part(LocalLock lock, Share share, long token) {}

    Hold(
            List<String> names,
            Options options,
            @Nullable Thread thread,
            Runnable wakeUp,
            Events.Call events,
            LocalLocks node,
            HoldStacks stacks,
            Bodies bodies) {
        this.names = names;
        this.options = options;
        this.thread = thread;
        threadName = thread == null ? "" : thread.getName();
        this.wakeUp = wakeUp;
        this.events = events;
        this.node = node;
        this.stacks = stacks;
        this.bodies = bodies;
        loss = new LossSignal(node.scheduler, events, options.interrupts() ? thread : null);
        parts = new Part[names.size()];
    }

    void add(LocalLock lock, Share share, long token) {
        parts[size] = new Part(lock, share, token);
        size++;
    }

    int size() {
        return size;
    }

    /** Makes this the user's lease and returns null, unless a name has lapsed already: then returns that name. */
    @Nullable
    String open() {
        String lapsed = firstInvalidName();
        if (lapsed != null) {
            return lapsed;
        }
        openedAt = node.scheduler.now();
        state = State.OPEN;
        // This lets go of the acquisition, which would otherwise last as long as the lease.
        wakeUp = () -> {};
        loss.arm();
        Duration maxHold = options.maxHold();
        if (maxHold != null) {
            for (Part part : parts) {
                part.lock().limit(part.share(), this, openedAt + maxHold.toNanos());
            }
        }
        Thread owner = thread;
        if (owner != null) {
            entry = stacks.push(owner, this);
        }
        return null;
    }

    private @Nullable String firstInvalidName() {
        for (Part part : parts) {
            if (!part.lock().isValid(part.share())) {
                return part.lock().name();
            }
        }
        return null;
    }

    public Options options() {
        return options;
    }

    /** Sorted. */
    public List<String> names() {
        return names;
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
        if (!options.exclusive() || downgraded) {
            throw new IllegalStateException("Only an exclusive lease has a fencing token; this one admits others");
        }
        return part(name).token();
    }

    /** Returns what {@link #drawFenceValue} would. Every value that this lease or an earlier one has drawn is lower. */
    public long nextFenceValue(String name) {
        Part part = part(name);
        return part.lock().nextFenceValue(part.share());
    }

    /** Returns a value for one transaction to write to the name's fence. The first is the lease's token. */
    public long drawFenceValue(String name) {
        Part part = part(name);
        return part.lock().drawFenceValue(part.share());
    }

    /** Makes the name's next grant from the store have a greater token than this one. It does not wait, and may fail. */
    public void raiseTokens(String name, long token) {
        node.store.raiseTokens(name, Tokens.baseOf(token)).send();
    }

    private Part part(String name) {
        int index = Collections.binarySearch(names, name);
        if (index < 0) {
            throw new IllegalArgumentException("This lease does not cover " + Names.quoted(name));
        }
        return parts[index];
    }

    @Override
    public boolean isValid() {
        boolean grantsAreValid = firstInvalidName() == null;
        if (abandoned) {
            lost(names.get(0), "this node ran out of stack or memory while it handled the lease");
        }
        // Read last: once this hold is closed, its grants may be valid for the next holder.
        return grantsAreValid && state == State.OPEN && !loss.isRaised();
    }

    @Override
    public void ensureValid() {
        if (!isValid()) {
            LockLostException lost = loss.exception();
            throw lost != null ? lost : new LockLostException(names.get(0), "this lease is closed");
        }
    }

    @Override
    public void onLost(Runnable action) {
        loss.onLost(Objects.requireNonNull(action, "action"));
    }

    @Override
    public void joinTransaction() {
        TransactionJoiner joiner = transactionJoiner;
        if (joiner == null) {
            throw new IllegalStateException("This lease cannot join a transaction. That needs a CDI container with JTA,"
                    + " and a lease that a thread took: not one from acquireAsync.");
        }
        joiner.joinByHand();
    }

    @Override
    public void downgrade() {
        List<@Nullable Receipt> receipts = startDowngrade();
        long patience = node.limits.releaseTimeout();
        long deadline = node.scheduler.now() + patience;
        for (int i = 0; i < size && patience > 0; i++) {
            Receipt receipt = receipts.get(i);
            if (receipt != null && receipt.awaitLoss(node.scheduler, deadline)) {
                lost(names.get(i), "Redis no longer had it at the downgrade");
            }
        }
        ensureValid();
    }

    /** Does all of a downgrade but the wait for the store. */
    List<@Nullable Receipt> startDowngrade() {
        ensureValid();
        if (!downgraded) {
            requireDowngradable();
            downgraded = true;
        }
        List<@Nullable Receipt> receipts = new ArrayList<>(size);
        for (Part part : parts) {
            receipts.add(part.lock().downgrade(part.share(), this));
        }
        return receipts;
    }

    /** Throws what a first {@link #downgrade} of a valid lease would. */
    public void requireDowngradable() {
        if (!options.exclusive()) {
            throw new IllegalStateException("Only an exclusive lease can be downgraded; this one admits others");
        }
        for (Part part : parts) {
            String name = part.lock().name();
            if (!part.lock().callersOf(part.share()).equals(List.of(this))) {
                throw Refusals.notTheOnlyHold(name);
            }
            if (part.lock().hasMinHold(part.share())) {
                throw new IllegalStateException("The minHold of " + Names.quoted(name)
                        + " must keep others out, so it cannot be downgraded: drop one");
            }
        }
    }

    /** Says what {@link #joinTransaction} does. */
    public void joinTransactionsWith(TransactionJoiner joiner) {
        transactionJoiner = joiner;
    }

    public @Nullable TransactionJoiner transactionJoiner() {
        return transactionJoiner;
    }

    /** Limits when its thread may re-enter. The condition is asked on that thread, and must neither block nor throw. */
    public void reenterOnlyIf(BooleanSupplier condition) {
        mayReenter = condition;
    }

    /** Makes a stop of the node wait until this hold is closed. */
    public void beginBody() {
        isBody = true;
        bodies.add(this);
    }

    /** Ends {@code interruptOnLoss}. On the body's thread, it also clears the interrupt that a loss caused. */
    public void endBody() {
        loss.stopInterrupting();
    }

    /** Makes a hold that was acquired on no thread this thread's {@code current()}. The thread cannot re-enter it. */
    public void enterStack() {
        entry = stacks.push(Thread.currentThread(), this);
    }

    /** Stops being {@code current()}. The thread can still re-enter. */
    public void leaveStack() {
        endBody();
        HoldStacks.Entry mine = entry;
        if (mine != null) {
            stacks.remove(mine);
            entry = null;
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
        List<Caller> around = null;
        for (Part part : parts) {
            List<Caller> callers = part.lock().callersOf(part.share());
            List<Caller> outer = callers.subList(0, Math.max(0, callers.indexOf(this)));
            around = around == null
                    ? outer
                    : around.stream().filter(outer::contains).toList();
        }
        Objects.requireNonNull(around).forEach(outer -> ((Hold) outer).committed = true);
    }

    public boolean committed() {
        return committed;
    }

    /** Has its names reset soon, for a thread that has too little stack or heap to close it. */
    public void abandon() {
        abandoned = true;
        node.needsSweep = true;
    }

    @Override
    public void close() {
        LockLostException lost = release();
        if (lost != null) {
            throw lost;
        }
    }

    /** Closes this hold, and returns what {@link #close} would throw. */
    public @Nullable LockLostException release() {
        try {
            // Reading the clock raises a loss that no timer has noticed yet.
            boolean unused = isValid();
            return end(State.CLOSED, node.limits.releaseTimeout()) ? loss.exception() : null;
        } catch (Throwable error) {
            abandon();
            throw error;
        }
    }

    /** Closes a hold that no user received, waiting at most this long for the store. */
    void discard(long nanos) {
        try {
            end(State.DISCARDED, nanos);
        } catch (Throwable error) {
            abandon();
            throw error;
        }
    }

    /** Returns false if it had ended already. */
    private boolean end(State how, long nanos) {
        State before;
        synchronized (parts) {
            before = state;
            if (before != State.ACQUIRING && before != State.OPEN) {
                return false;
            }
            state = how;
        }
        leaveThread();
        long now = node.scheduler.now();
        // After shutdown nothing can be sent, and an undeployed application cannot even load another class.
        if (!node.isStopped()) {
            leaveGrants(now, nanos);
        }
        if (isBody) {
            bodies.remove(this);
        }
        if (before == State.OPEN) {
            events.released(now - openedAt);
        }
        return true;
    }

    /** Sends every release before it waits for any. */
    private void leaveGrants(long now, long nanos) {
        List<@Nullable Receipt> receipts = new ArrayList<>(size);
        RoundTrip trip = new RoundTrip();
        for (int i = size - 1; i >= 0; i--) {
            receipts.add(parts[i].lock().leave(parts[i].share(), this, trip));
        }
        trip.make(nanos);
        for (int i = 0; i < size && nanos > 0; i++) {
            Receipt receipt = receipts.get(i);
            if (receipt != null && receipt.awaitLoss(node.scheduler, now + nanos)) {
                foundLost(names.get(size - 1 - i), "Redis no longer had it at the release");
            }
        }
    }

    boolean isBody() {
        return isBody;
    }

    long openedAt() {
        return openedAt;
    }

    @Override
    public String method() {
        return options.method();
    }

    @Override
    public String threadName() {
        return threadName;
    }

    @Override
    public boolean isExclusive() {
        return options.exclusive();
    }

    @Override
    public boolean isFair() {
        return options.isFair();
    }

    @Override
    public boolean hasMaxHold() {
        return options.maxHold() != null;
    }

    @Override
    public @Nullable Thread thread() {
        return thread;
    }

    @Override
    public boolean mayReenterOn(Thread other) {
        if (!other.equals(thread) || abandoned) {
            return false;
        }
        BooleanSupplier condition = mayReenter;
        return condition == null || condition.getAsBoolean();
    }

    @Override
    public boolean hasReceivedItsLease() {
        State current = state;
        return current == State.OPEN || current == State.CLOSED;
    }

    @Override
    public boolean isAbandoned() {
        return abandoned;
    }

    @Override
    public void endForListeners() {
        node.scheduler.callBack(() -> {
            events.refused(0, new IllegalStateException("The acquire ran out of stack or memory"));
            events.released(0);
        });
    }

    @Override
    public Runnable wakeUp() {
        return wakeUp;
    }

    /** The layers above also call it, for a reason that the store does not know. The hold must still be closed. */
    @Override
    public void lost(String name, String reason) {
        State current = state;
        if (current == State.ACQUIRING || current == State.OPEN) {
            loss.raise(name, reason);
        }
    }

    @Override
    public void foundLost(String name, String reason) {
        loss.raise(name, reason);
    }
}
