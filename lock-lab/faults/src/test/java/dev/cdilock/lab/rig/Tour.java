package dev.cdilock.lab.rig;

import static dev.cdilock.lab.rig.Caller.asking;
import static dev.cdilock.lab.rig.Caller.holding;
import static dev.cdilock.lab.rig.Waits.SHORT_LEASE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cdilock.LockBusyException;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.LockLostException;

/** A short run through every script and mode, for tests of a way to reach Redis. */
public final class Tour {
    /** The one thing that a tour should have logged. */
    public static final String WARNING = "Lock \"renewed\" was lost";

    private Tour() {}

    public static void take(TestNode here, TestNode there) {
        for (Mode mode : Mode.values()) {
            String name = "tour of " + mode;
            Caller holder = holding(here.named(name));
            Caller waiter = asking(mode, mode.request(there, name));
            here.awaitQueued(name, 1);
            assertThat(waiter.hasEntered()).isFalse();
            holder.release();
            waiter.release();
        }
        Caller renewed = holding(here.named("renewed").lease(SHORT_LEASE));
        assertThat(asking(there.named("renewed").maxWait(SHORT_LEASE.plusMillis(200)))
                        .awaitRefusal())
                .isInstanceOf(LockBusyException.class);
        assertThat(there.allLocks()).extracting(LockInfo::name).contains("renewed");
        assertThat(there.inspector()
                        .forceRelease("renewed", renewed.awaitEntry().fencingToken()))
                .isTrue();
        renewed.awaitLoss();
        assertThatThrownBy(renewed::release).isInstanceOf(LockLostException.class);
    }
}
