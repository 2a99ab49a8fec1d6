package dev.cdilock.internal.redis.recovery;

import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.redis.script.ScriptArguments;
import dev.cdilock.internal.store.Answer;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Outbox;
import dev.cdilock.internal.store.Renewal;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.time.Scheduler;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Renews a grant, or reclaims it where a new primary may lack it. */
public record Renewals(KnownPrimaries primaries, Limits limits, Scheduler scheduler, Function<Call, Outbox> queue) {
    /** How long it may take other nodes to give back what an emptied server granted them before they noticed. */
    private static final long SETTLING = TimeUnit.SECONDS.toNanos(1);

    private static final Failure NOT_RECLAIMED_YET =
            new Failure("Redis's new primary has not taken it back yet", null, false, false);

    public Outbox renew(Keys.Key key, Renewal renewal, Argument label, Consumer<Answer> answer) {
        Window window = windowToReclaim(key, renewal);
        // An exclusive reclaim succeeds wherever a renewal would, which halves the work for a node with many leases.
        if (window != null && renewal.terms().permits() == Terms.EXCLUSIVE) {
            return reclaim(key, renewal, window, label, answer);
        }
        Script script = renewal.resizes() ? Script.RESIZE : Script.RENEW;
        Argument[] arguments =
                renewal.resizes() ? ScriptArguments.toResize(renewal, label) : ScriptArguments.toRenew(renewal, label);
        Consumer<Object> onReply = reply -> {
            boolean wasHeld = Replies.isYes(reply);
            Window open = wasHeld ? null : windowToReclaim(key, renewal);
            if (open == null) {
                answer.accept(new Answer.Found(wasHeld));
            } else {
                reclaim(key, renewal, open, label, answer).send();
            }
        };
        return queue.apply(new Call(script, key, arguments, timeoutOf(renewal), onReply, answer::accept));
    }

    /** A refusal is not final if it may have come after the end that was sent, or the window has only just been met. */
    private Outbox reclaim(Keys.Key key, Renewal renewal, Window window, Argument label, Consumer<Answer> answer) {
        long earliestEnd = window.earliestEnd();
        Consumer<Object> onReply = reply -> {
            long now = scheduler.now();
            boolean wasHeld = Replies.isYes(reply);
            boolean isFinal = wasHeld || (now < earliestEnd && now - window.metAt >= SETTLING);
            answer.accept(isFinal ? new Answer.Found(wasHeld) : NOT_RECLAIMED_YET);
        };
        Argument[] arguments = ScriptArguments.toReclaim(renewal, window.opened, window.ends, label);
        return queue.apply(new Call(Script.RECLAIM, key, arguments, timeoutOf(renewal), onReply, answer::accept));
    }

    private @Nullable Window windowToReclaim(Keys.Key key, Renewal renewal) {
        return primaries.windowToReclaim(key.bucket(), renewal.confirmedAt());
    }

    /** A silent connection is replaced while a third of the lease is still left. */
    private int timeoutOf(Renewal renewal) {
        return (int) Math.min(limits.timeoutMillis(), Math.max(renewal.terms().leaseMillis() / 3, 100));
    }
}
