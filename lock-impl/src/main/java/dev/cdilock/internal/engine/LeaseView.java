package dev.cdilock.internal.engine;

import dev.cdilock.Lease;

/** A hold without the right to release it. */
public record LeaseView(Hold hold) implements Lease {
    @Override
    public long fencingToken() {
        return hold.fencingToken();
    }

    @Override
    public long fencingToken(String name) {
        return hold.fencingToken(name);
    }

    @Override
    public boolean isValid() {
        return hold.isValid();
    }

    @Override
    public void ensureValid() {
        hold.ensureValid();
    }

    @Override
    public void onLost(Runnable action) {
        hold.onLost(action);
    }

    @Override
    public void joinTransaction() {
        hold.joinTransaction();
    }
}
