package dev.cdilock.internal.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Refusal;
import dev.cdilock.internal.store.Store;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Records the answers to one call. It neither calls nor allocates after it has counted one, so the count is exact. */
class Heard implements Store.AcquireAnswer, Store.HeldAnswer {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private volatile int answers;
    private volatile Object answer;

    synchronized void hear(Object what) {
        answer = what;
        int before = answers;
        answers = before + 1;
    }

    int answers() {
        return answers;
    }

    /** Returns the token base, the refusal, whether it was held, or the failure. */
    Object await() {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (answers == 0 && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(200_000);
        }
        assertThat(answers).as("answers to the call").isOne();
        return answer;
    }

    @Override
    public boolean isWanted() {
        return true;
    }

    @Override
    public void granted(long tokenBase, int take) {
        hear(tokenBase);
    }

    @Override
    public void refused(Refusal refusal) {
        hear(refusal);
    }

    @Override
    public void answered(boolean wasHeld) {
        hear(wasHeld);
    }

    @Override
    public void failed(Failure failure) {
        hear(failure);
    }
}
