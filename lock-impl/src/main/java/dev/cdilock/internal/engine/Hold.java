package dev.cdilock.internal.engine;

import dev.cdilock.HeldLease;
import dev.cdilock.LockLostException;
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
 * until it is closed. The extra public methods let the CDI layer fit it to transactions and async methods.
 */
public final class Hold implements HeldLease {
    final Caller caller;
    private final List<String> names;
    private final NodeParts node;
    private final HoldStacks stacks;
    private final Part[] parts;
    private int size;
    private volatile boolean downgraded;

    /** This hold's entry among its thread's, while it is one that {@code current()} may return. */
    private volatile HoldStacks.@Nullable Entry entry;

    private volatile @Nullable TransactionJoiner transactionJoiner;

    private record Part(LocalLock lock, Share share, long token) {}

    Hold(List<String> names, Caller caller, NodeParts node, HoldStacks stacks) {
        this.names = names;
        this.caller = caller;
        this.node = node;
        this.stacks = stacks;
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
        caller.open(node.scheduler().now());
        Duration maxHold = caller.options.maxHold();
        if (maxHold != null) {
            for (Part part : parts) {
                part.lock().limit(part.share(), caller, caller.openedAt() + maxHold.toNanos());
            }
        }
        Thread owner = caller.thread();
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
        return caller.options;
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
        if (!caller.options.exclusive() || downgraded) {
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
        node.store().raiseTokens(name, Tokens.baseOf(token)).send();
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
        // Read last: once this hold is closed or abandoned, its grants may be valid for the next holder.
        caller.loseIfAbandoned();
        return grantsAreValid && caller.isOpen() && !caller.loss.isRaised();
    }

    @Override
    public void ensureValid() {
        if (!isValid()) {
            LockLostException loss = caller.loss.exception();
            throw loss != null ? loss : new LockLostException(names.get(0), "this lease is closed");
        }
    }

    @Override
    public void onLost(Runnable action) {
        caller.loss.onLost(Objects.requireNonNull(action, "action"));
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
        long patience = node.limits().releaseTimeout();
        long deadline = node.scheduler().now() + patience;
        for (int i = 0; i < size && patience > 0; i++) {
            Receipt receipt = receipts.get(i);
            if (receipt != null && receipt.awaitLoss(node.scheduler(), deadline)) {
                caller.lost(names.get(i), "Redis no longer had it at the downgrade");
            }
        }
        ensureValid();
    }

    /** Does all of a downgrade but the wait for the store. If it is cut short, another call does the rest. */
    List<@Nullable Receipt> startDowngrade() {
        ensureValid();
        if (!downgraded) {
            requireDowngradable();
            downgraded = true;
        }
        List<@Nullable Receipt> receipts = new ArrayList<>(size);
        for (Part part : parts) {
            receipts.add(part.lock().downgrade(part.share(), caller));
        }
        return receipts;
    }

    /** Throws what a first {@link #downgrade} of a valid lease would. */
    public void requireDowngradable() {
        if (!caller.options.exclusive()) {
            throw new IllegalStateException("Only an exclusive lease can be downgraded; this one admits others");
        }
        for (Part part : parts) {
            String name = part.lock().name();
            if (!part.lock().callersOf(part.share()).equals(List.of(caller))) {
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
        caller.reenterOnlyIf(condition);
    }

    /** Ends the lease for a reason that the store does not know. The hold must still be closed. */
    public void lose(String name, String reason) {
        caller.lost(name, reason);
    }

    /** Ends {@code interruptOnLoss}. On the body's thread, it also clears the interrupt that a loss caused. */
    public void endBody() {
        caller.loss.stopInterrupting();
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
        caller.leaveThread();
    }

    /** Notes that a transaction committed under this hold, and so under the holds that it re-entered on every name. */
    public void markCommitted() {
        caller.markCommitted();
        List<Caller> around = null;
        for (Part part : parts) {
            List<Caller> callers = part.lock().callersOf(part.share());
            List<Caller> outer = callers.subList(0, Math.max(0, callers.indexOf(caller)));
            around = around == null
                    ? outer
                    : around.stream().filter(outer::contains).toList();
        }
        Objects.requireNonNull(around).forEach(Caller::markCommitted);
    }

    public boolean committed() {
        return caller.isCommitted();
    }

    /** Has the timer thread end this hold soon, for a thread that has too little stack or heap to close it. */
    public void abandon() {
        caller.abandon();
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
        try {
            // Reading the clock raises a loss that no timer has noticed yet.
            boolean unused = isValid();
            if (!end(Caller.State.CLOSED, node.limits().releaseTimeout())) {
                return null;
            }
        } catch (Throwable error) {
            caller.abandon();
            throw error;
        }
        return caller.loss.exception();
    }

    /** Closes a hold that no user received, waiting at most this long for the store. */
    void discard(long nanos) {
        try {
            end(Caller.State.DISCARDED, nanos);
        } catch (Throwable error) {
            caller.abandonUnreceived();
            throw error;
        }
    }

    private boolean end(Caller.State how, long nanos) {
        boolean wasOpen = caller.isOpen();
        if (!caller.end(how)) {
            return false;
        }
        leaveThread();
        long now = node.scheduler().now();
        // After shutdown nothing can be sent, and an undeployed application cannot even load another class.
        if (!node.lifecycle().isStopped()) {
            leaveGrants(now, nanos);
        }
        if (wasOpen) {
            caller.events.released(now - caller.openedAt());
        }
        return true;
    }

    /** Sends every release before it waits for any. */
    private void leaveGrants(long now, long nanos) {
        List<@Nullable Receipt> receipts = new ArrayList<>(size);
        for (int i = size - 1; i >= 0; i--) {
            receipts.add(parts[i].lock().leave(parts[i].share(), caller, size == 1 ? nanos : 0));
        }
        for (int i = 0; i < size && nanos > 0; i++) {
            Receipt receipt = receipts.get(i);
            if (receipt != null && receipt.awaitLoss(node.scheduler(), now + nanos)) {
                caller.loss.raise(names.get(size - 1 - i), "Redis no longer had it at the release");
            }
        }
    }
}
