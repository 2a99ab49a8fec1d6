package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;

/**
 * One command on its way through one lane, and where its answer goes. Any thread may try to answer it, and one succeeds.
 *
 * <pre>
 * WAITING   --answer-------------&gt; ANSWERING --returns--&gt; ANSWERED
 * WAITING   --markFailed---------&gt; FAILING
 * FAILING   --deliverFailure-----&gt; ANSWERING
 * ANSWERING --the answer throws--&gt; FAILING
 * </pre>
 */
final class Call {
    private static final Argument[] NO_ARGUMENTS = {};

    enum State {
        /** Queued or in flight. */
        WAITING,
        /** A thread is running its answer. */
        ANSWERING,
        /** It is owed a failure, which its lane's watch delivers if nobody does so sooner. */
        FAILING,
        ANSWERED
    }

    final @Nullable Script script;
    final Keys.@Nullable Key key;
    final int timeoutMillis;
    final Argument[] arguments;
    final @Nullable CommandArguments plain;
    private final Consumer<Object> onReply;
    private final Consumer<Failure> onFailure;

    /** Redis sent it to a node that is importing its slot. */
    boolean asking;

    /** Redis did not know the script. */
    boolean needsSource;

    int resends;

    /** Turns false when the caller has given up. */
    BooleanSupplier wanted = () -> true;

    /** The link of {@link CallQueue}. */
    @Nullable
    Call next;

    private volatile State state = State.WAITING;
    private @Nullable Failure failure;
    private @Nullable Throwable thrown;

    Call(
            Script script,
            Keys.Key key,
            Argument[] arguments,
            int timeoutMillis,
            Consumer<Object> onReply,
            Consumer<Failure> onFailure) {
        this(script, key, arguments, null, timeoutMillis, onReply, onFailure);
    }

    /** A command that has no key. */
    Call(CommandArguments plain, int timeoutMillis, Consumer<Object> onReply, Consumer<Failure> onFailure) {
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

    /** Returns the call that goes in this one's stead, when Redis has said that it did not run this one. */
    Call copyToResend() {
        Call copy = new Call(script, key, arguments, plain, timeoutMillis, onReply, onFailure);
        copy.asking = asking;
        copy.needsSource = needsSource;
        copy.resends = resends + 1;
        copy.wanted = wanted;
        return copy;
    }

    State state() {
        return state;
    }

    /** Gives the reply to the caller, unless the call has another answer. */
    void reply(Object reply) {
        answer(State.WAITING, onReply, reply);
    }

    /** Leaves the answer to another call, which the sink must either queue or throw. */
    void replaceWith(Call copy, Consumer<Call> sink) {
        answer(State.WAITING, sink, copy);
    }

    /** Decides that the call fails, unless it has another answer. It runs no answer, so a monitor may be held. */
    synchronized void markFailed(Failure why) {
        if (state == State.WAITING) {
            failure = why;
            state = State.FAILING;
        }
    }

    /** Gives the caller the failure that it is owed, if any. */
    void deliverFailure() {
        if (state == State.FAILING) {
            Failure why = failure;
            if (why == null) {
                why = new Failure("Redis's reply could not be handled: " + thrown, thrown, true, false);
            }
            answer(State.FAILING, onFailure, why);
        }
    }

    /** Nothing between the claim and the last write of the state can throw, except the answer. */
    private <T> void answer(State expected, Consumer<T> receiver, T answer) {
        if (claim(expected)) {
            try {
                receiver.accept(answer);
                state = State.ANSWERED;
            } catch (Throwable e) {
                thrown = thrown == null ? e : thrown;
                state = State.FAILING;
                throw e;
            }
        }
    }

    private synchronized boolean claim(State expected) {
        if (state != expected) {
            return false;
        }
        state = State.ANSWERING;
        return true;
    }

    /** A caller that cannot say is taken to want it. */
    boolean isWanted() {
        try {
            return wanted.getAsBoolean();
        } catch (Throwable unknown) {
            return true;
        }
    }

    /** Tells whether this call and the other can be one run of their script. */
    boolean mergesWith(Call other) {
        return script != null
                && script.merges()
                && script.equals(other.script)
                && arguments.length == other.arguments.length
                && !asking
                && !other.asking;
    }

    /** An estimate of the command's size. */
    int bytes() {
        int bytes = 128 + (needsSource && script != null ? script.bytes() : 0);
        for (Argument argument : arguments) {
            bytes += argument.getRaw().length;
        }
        return key == null
                ? bytes
                : bytes + key.lock().getRaw().length + key.counter().getRaw().length;
    }

    boolean acquires() {
        return Script.ACQUIRE.equals(script);
    }

    boolean grants() {
        return script != null && script.grants;
    }
}
