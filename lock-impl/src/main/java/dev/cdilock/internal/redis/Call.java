package dev.cdilock.internal.redis;

import dev.cdilock.internal.store.Failure;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.CommandArguments;

/** One command on its way, and where its answer goes. It belongs to one lane at a time. */
final class Call {
    private static final Argument[] NO_ARGUMENTS = {};

    final @Nullable Script script;
    final Keys.@Nullable Key key;
    final int timeoutMillis;
    final Consumer<Object> onReply;
    final Consumer<Failure> onFailure;
    final Argument[] arguments;
    final @Nullable CommandArguments plain;

    /** Redis sent it to a node that is importing its slot. */
    boolean asking;

    /** Redis did not know the script. */
    boolean needsSource;

    int resends;

    /** Turns false when the caller has given up. */
    BooleanSupplier wanted = () -> true;

    Call(
            Script script,
            Keys.Key key,
            Argument[] arguments,
            int timeoutMillis,
            Consumer<Object> onReply,
            Consumer<Failure> onFailure) {
        this.script = script;
        this.key = key;
        this.arguments = arguments;
        this.plain = null;
        this.timeoutMillis = timeoutMillis;
        this.onReply = onReply;
        this.onFailure = onFailure;
    }

    /** A command that has no key. */
    Call(CommandArguments plain, int timeoutMillis, Consumer<Object> onReply, Consumer<Failure> onFailure) {
        this.script = null;
        this.key = null;
        this.arguments = NO_ARGUMENTS;
        this.plain = plain;
        this.timeoutMillis = timeoutMillis;
        this.onReply = onReply;
        this.onFailure = onFailure;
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

    boolean grants() {
        return script != null && script.grants;
    }
}
