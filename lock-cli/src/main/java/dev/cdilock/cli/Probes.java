package dev.cdilock.cli;

import dev.cdilock.internal.redis.connect.Errors;
import dev.cdilock.internal.redis.connect.RedisConnection;
import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.redis.script.Script;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.exceptions.JedisNoScriptException;

/** Tries commands on one primary. Their key never exists, so even the writes change nothing. */
final class Probes {
    private final Servers servers;
    private final HostAndPort primary;
    private final int bucket;
    private final Argument key;

    /** {@code refusal} is empty if the command worked. */
    record Outcome(Object reply, String refusal) {
        boolean worked() {
            return refusal.isEmpty();
        }
    }

    Probes(Servers servers, HostAndPort primary) {
        this.servers = servers;
        this.primary = primary;
        bucket = IntStream.range(0, Keys.BUCKETS)
                .filter(each -> servers.topology().primary(each).equals(primary))
                .findFirst()
                .orElse(0);
        key = servers.keys().absentKeyOf(bucket);
    }

    Outcome run(Command command, Object... arguments) {
        return attempt(new CommandArguments(command).addObjects(arguments), false);
    }

    Outcome runOnKey(Command command, Object... arguments) {
        return attempt(new CommandArguments(command).add(key).addObjects(arguments), true);
    }

    /** Runs the script that a node tries at its start. */
    Outcome script(String... channel) {
        return attempt(Script.CHECK.command(key, channel), true);
    }

    Outcome scriptByDigest() {
        return attempt(
                new CommandArguments(Command.EVALSHA).add("0".repeat(40)).add(1).add(key), true);
    }

    /** Returns why what a script publishes would not reach a node, if it would not. */
    Optional<String> lostEcho() {
        String channel = servers.keys().channel("lock-cli-" + UUID.randomUUID());
        RedisConnection listener = servers.connect(primary);
        String failure = "Redis refused SUBSCRIBE";
        try {
            listener.exchange(new CommandArguments(Command.SUBSCRIBE).add(channel), servers.timeoutMillis());
            if (script(channel).reply() instanceof byte[] refusal) {
                return Optional.of("Redis refused PUBLISH (" + Replies.text(refusal) + ")");
            }
            failure = "What scripts publish does not arrive";
            listener.readOne(servers.timeoutMillis());
            return Optional.empty();
        } catch (JedisException e) {
            return Optional.of(failure);
        } finally {
            listener.cut();
        }
    }

    /** Some proxies refuse a command by hanging up. A server that has gone fails the {@code PING} after it too. */
    private Outcome attempt(CommandArguments command, boolean hasKey) {
        try {
            Object reply = hasKey ? servers.askOwner(bucket, command) : servers.ask(primary, command);
            return new Outcome(reply == null ? "" : reply, "");
        } catch (JedisNoScriptException allowed) {
            return new Outcome("", "");
        } catch (JedisDataException refusal) {
            return new Outcome(
                    "", String.valueOf(refusal.getMessage()).replaceFirst(", with args beginning with.*", ""));
        } catch (JedisConnectionException broken) {
            if (Errors.isTimeout(broken)) {
                throw broken;
            }
            servers.askAll(primary, List.of(new CommandArguments(Command.PING)));
            return new Outcome("", "the server hangs up");
        }
    }
}
