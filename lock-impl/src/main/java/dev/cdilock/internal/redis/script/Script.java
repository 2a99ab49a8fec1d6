package dev.cdilock.internal.redis.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol.Command;

/** A Lua resource, with the shared parts that it names included. */
public final class Script {
    private static final Pattern INCLUDE = Pattern.compile("--include (\\S+)");
    private static final Argument IN_ORDER = Argument.of("in-order");

    public static final Script ACQUIRE = new Script("acquire.lua", 2, true);
    public static final Script RENEW = new Script("renew.lua", 1, true);
    public static final Script RESIZE = new Script("resize.lua", 2, true);
    public static final Script RELEASE = new Script("release.lua", 2, false);
    public static final Script REVOKE = new Script("revoke.lua", 2, false);
    public static final Script RECLAIM = new Script("reclaim.lua", 2, true);
    public static final Script GREET = new Script("greet.lua", 2, false);
    public static final Script ROLL_CALL = new Script("rollcall.lua", 2, false);
    public static final Script CHECK = new Script("check.lua", 1, false);
    public static final Script RAISE = new Script("raise.lua", 1, false);
    public static final Script INSPECT = new Script("inspect.lua", 1, false);
    public static final Script MARK = new Script("mark.lua", 1, false);

    private final Argument source;
    private final Argument sha;
    private final int keys;

    /** Whether a positive reply starts or extends a lease, and so needs the replicas' word. */
    final boolean grants;

    private Script(String file, int keys, boolean grants) {
        this.keys = keys;
        this.grants = grants;
        source = Argument.of(withIncludes(file));
        try {
            sha = Argument.of(
                    HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(source.getRaw())));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Builds one command for the calls. Sending the source also loads it, for the commands that follow. */
    public CommandArguments command(boolean withSource, List<Call> calls) {
        CommandArguments command = new CommandArguments(withSource ? Command.EVAL : Command.EVALSHA)
                .add(withSource ? source : sha)
                .add(Argument.of((long) keys * calls.size()));
        for (Call call : calls) {
            Keys.Key key = Objects.requireNonNull(call.key);
            command.add(key.lock());
            if (keys == 2) {
                command.add(key.counter());
            }
        }
        for (Call call : calls) {
            for (Argument argument : call.arguments) {
                command.add(argument);
            }
        }
        return calls.get(calls.size() - 1).follows ? command.add(IN_ORDER) : command;
    }

    /** Builds a command with the source, for a script of one key that runs too seldom to be worth a digest. */
    public CommandArguments command(Argument key, String... arguments) {
        return new CommandArguments(Command.EVAL).add(source).add(1).add(key).addObjects((Object[]) arguments);
    }

    /** The same for a script of two keys. */
    public CommandArguments command(Argument key, Argument other, String... arguments) {
        return new CommandArguments(Command.EVAL)
                .add(source)
                .add(2)
                .add(key)
                .add(other)
                .addObjects((Object[]) arguments);
    }

    /** Tells whether one run can serve several calls. */
    boolean canCombine() {
        return grants || equals(RELEASE);
    }

    String source() {
        return Replies.text(source.getRaw());
    }

    int bytes() {
        return source.getRaw().length;
    }

    private static String withIncludes(String file) {
        return INCLUDE.matcher(read(file)).replaceAll(line -> Matcher.quoteReplacement(withIncludes(line.group(1))));
    }

    private static String read(String file) {
        try (InputStream in = Objects.requireNonNull(Script.class.getResourceAsStream(file), file)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
