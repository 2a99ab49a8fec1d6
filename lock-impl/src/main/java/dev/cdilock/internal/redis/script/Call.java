package dev.cdilock.internal.redis.script;

import dev.cdilock.internal.store.Failure;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;

/** One command on its way through one lane, and where its answer goes. Any thread may try to answer it, and one succeeds. */
public final class Call {
    private static final Argument[] NO_ARGUMENTS = {};

    public final @Nullable Script script;
    public final Keys.@Nullable Key key;
    public final int timeoutMillis;
    public final Argument[] arguments;
    public final @Nullable CommandArguments plain;
    private final Consumer<Object> onReply;
    private final Consumer<Failure> onFailure;

    /** Redis sent it to a node that is importing its slot. */
    public boolean asking;

    /** Redis did not know the script. */
    public boolean needsSource;

    public int resends;

    /** The acquires that run behind this one, in the same run of its script, for as long as each is granted. */
    public List<Call> followers = List.of();

    /** It is one of another's followers, and so is never sent alone. */
    public boolean follows;

    /** Turns false when the caller has given up. */
    public BooleanSupplier wanted = () -> true;

    /** How often its lane's watch has found it sent and not answered. */
    public int timesWatched;

    private volatile boolean isClaimed;
    private volatile boolean isAnswered;
    private volatile @Nullable Throwable thrown;

    public Call(
            Script script,
            Keys.Key key,
            Argument[] arguments,
            int timeoutMillis,
            Consumer<Object> onReply,
            Consumer<Failure> onFailure) {
        this(script, key, arguments, null, timeoutMillis, onReply, onFailure);
    }

    /** A command that has no key. */
    public Call(CommandArguments plain, int timeoutMillis, Consumer<Object> onReply, Consumer<Failure> onFailure) {
        this(null, null, NO_ARGUMENTS, plain, timeoutMillis, onReply, onFailure);
    }

    private Call(
            @Nullable Script script,
            Keys.@Nullable Key key,
            Argument[] arguments,
            @Nullable CommandArguments plain,
            int timeoutMillis,
            Consumer<Object> onReply,
            Consumer<Failure> onFailure) {
        this.script = script;
        this.key = key;
        this.arguments = arguments;
        this.plain = plain;
        this.timeoutMillis = timeoutMillis;
        this.onReply = onReply;
        this.onFailure = onFailure;
    }

    /** Returns the call that will answer this one, when Redis has said that it did not run this one. */
    public Call copyToResend() {
        Call copy = new Call(script, key, arguments, plain, timeoutMillis, this::reply, this::fail);
        copy.asking = asking;
        copy.needsSource = needsSource;
        copy.resends = resends + 1;
        copy.wanted = wanted;
        return copy;
    }

    /** Gives the reply to the caller, unless the call has another answer. It never throws what the caller does. */
    public void reply(Object reply) {
        answer(onReply, reply);
    }

    /** Like {@link #reply}. */
    public void fail(Failure failure) {
        answer(onFailure, failure);
    }

    private <T> void answer(Consumer<T> receiver, T answer) {
        if (claim()) {
            try {
                receiver.accept(answer);
                isAnswered = true;
            } catch (Throwable e) {
                thrown = e;
                isClaimed = false;
            }
        }
    }

    private synchronized boolean claim() {
        boolean wasFree = !isClaimed;
        isClaimed = true;
        return wasFree;
    }

    public boolean isAnswered() {
        return isAnswered;
    }

    /** What an answer threw. That one does not count, so the call is still owed another. */
    @Nullable
    public Throwable thrown() {
        return thrown;
    }

    /** Tells whether this call and the other can be one run of their script. */
    public boolean combinesWith(Call other) {
        return script != null
                && script.canCombine()
                && script.equals(other.script)
                && arguments.length == other.arguments.length
                && isOrdinary()
                && other.isOrdinary();
    }

    private boolean isOrdinary() {
        return !asking && followers.isEmpty();
    }

    /** An estimate of the command's size, without its followers. */
    public int bytes() {
        int bytes = 128 + (needsSource && script != null ? script.bytes() : 0);
        for (Argument argument : arguments) {
            bytes += argument.getRaw().length;
        }
        return key == null
                ? bytes
                : bytes + key.lock().getRaw().length + key.counter().getRaw().length;
    }

    public boolean acquires() {
        return Script.ACQUIRE.equals(script);
    }

    public boolean grants() {
        return script != null && script.grants;
    }
}
