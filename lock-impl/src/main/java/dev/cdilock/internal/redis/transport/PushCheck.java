package dev.cdilock.internal.redis.transport;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.time.Scheduler;
import java.lang.System.Logger.Level;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Has a script publish to the node's own channel, and listens for the echo. A server may allow {@code SUBSCRIBE} and
 * still refuse or lose what scripts publish, and waiters would then sleep through every hand-off.
 *
 * <p>All but {@link #isDeaf} runs on the timer thread.
 */
public final class PushCheck {
    private static final System.Logger LOG = System.getLogger(Errors.LOGGER);
    private static final long RETRY = TimeUnit.SECONDS.toNanos(1);
    private static final long PERIOD = TimeUnit.SECONDS.toNanos(30);
    private static final int LOST_ECHOES_TO_BELIEVE = 3;

    private final String channel;
    private final Consumer<Consumer<Object>> publish;
    private final Runnable onChange;
    private final Scheduler scheduler;
    private volatile boolean deaf;
    private @Nullable Object checked;
    private long dueAt;
    private int unheard;
    private boolean warned;

    /** {@code publish} runs the script, and passes on its reply if there is one. */
    public PushCheck(String channel, Consumer<Consumer<Object>> publish, Runnable onChange, Scheduler scheduler) {
        this.channel = channel;
        this.publish = publish;
        this.onChange = onChange;
        this.scheduler = scheduler;
    }

    boolean isDeaf() {
        return deaf;
    }

    /** Each new subscription is checked at once. */
    void watch(Object subscription, long now) {
        if (!subscription.equals(checked)) {
            checked = subscription;
            unheard = 0;
        } else if (now < dueAt) {
            return;
        } else if (unheard >= LOST_ECHOES_TO_BELIEVE) {
            fail("What scripts publish does not reach this node");
            return;
        }
        dueAt = now + RETRY;
        publish.accept(reply -> scheduler.at(0, () -> published(reply)));
    }

    private void published(Object reply) {
        if (reply instanceof byte[]) {
            fail("Redis refused PUBLISH (" + Replies.text(reply) + ")");
        } else {
            unheard++;
        }
    }

    /** For any thread. */
    void heard() {
        scheduler.at(0, () -> settle(false));
    }

    private void fail(String cause) {
        settle(true);
        if (!warned) {
            warned = true;
            LOG.log(
                    Level.WARNING,
                    cause + ", so lock waiters poll, which is slower. Allow PUBLISH to the channels "
                            + Keys.channelsLike(channel));
        }
    }

    private void settle(boolean isDeaf) {
        unheard = 0;
        dueAt = scheduler.now() + PERIOD;
        if (deaf != isDeaf) {
            deaf = isDeaf;
            onChange.run();
        }
    }
}
