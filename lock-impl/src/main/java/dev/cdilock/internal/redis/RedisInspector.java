package dev.cdilock.internal.redis;

import dev.cdilock.LockInspector;
import dev.cdilock.LockInterruptedException;
import dev.cdilock.LockUnavailableException;
import dev.cdilock.internal.redis.connect.Limits;
import dev.cdilock.internal.redis.connect.Topology;
import dev.cdilock.internal.redis.script.Argument;
import dev.cdilock.internal.redis.script.Call;
import dev.cdilock.internal.redis.script.Keys;
import dev.cdilock.internal.redis.script.Replies;
import dev.cdilock.internal.redis.script.Script;
import dev.cdilock.internal.redis.script.StoredLabel;
import dev.cdilock.internal.redis.transport.Router;
import dev.cdilock.internal.store.Failure;
import dev.cdilock.internal.store.Names;
import dev.cdilock.internal.store.Pushes;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.store.Tokens;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Protocol.Command;

/** Reads locks for people. A cursor is the index of a primary and that primary's own {@code SCAN} cursor. */
public final class RedisInspector implements LockInspector {
    private static final Pattern CURSOR = Pattern.compile("(\\d{1,5})-(\\d{1,20})");
    private static final String ALL = "*";

    /** A caller can take a billion permits. */
    private static final long MOST_HOLDERS_OF_AN_ENTRY = 10_000;

    private final Router router;
    private final Topology topology;
    private final Limits limits;
    private final Keys keys;
    private final Pushes pushes;

    RedisInspector(Router router, Topology topology, Limits limits, Keys keys, Pushes pushes) {
        this.pushes = pushes;
        this.router = router;
        this.topology = topology;
        this.limits = limits;
        this.keys = keys;
    }

    @Override
    public Page list(String cursor, int pageSize) {
        Matcher position = CURSOR.matcher(cursor.isEmpty() ? "0-0" : cursor);
        if (!position.matches()) {
            throw new IllegalArgumentException("The cursor must be empty, or the previous page's next()");
        }
        if (pageSize < 1 || pageSize > 1_000) {
            throw new IllegalArgumentException("pageSize must be from 1 to 1,000, not " + pageSize);
        }
        if (cursor.isEmpty()) {
            topology.refresh(Topology.UNNAMED);
        }
        List<HostAndPort> primaries = topology.primaries();
        int index = Integer.parseInt(position.group(1));
        if (index >= primaries.size()) {
            return new Page(List.of(), Optional.empty());
        }
        List<?> scanned = (List<?>) await(ALL, scan(primaries.get(index), position.group(2), pageSize));
        String scanCursor = Replies.text(scanned.get(0));
        int nextIndex = scanCursor.equals("0") ? index + 1 : index;
        return new Page(
                describeAll((List<?>) scanned.get(1)),
                nextIndex < primaries.size() ? Optional.of(nextIndex + "-" + scanCursor) : Optional.empty());
    }

    private List<LockInfo> describeAll(List<?> lockKeys) {
        Map<String, CompletableFuture<Object>> replies = new LinkedHashMap<>();
        for (Object key : lockKeys) {
            replies.computeIfAbsent(Keys.nameOf(Replies.text(key)), name -> run(Script.INSPECT, name));
        }
        List<LockInfo> locks = new ArrayList<>();
        replies.forEach((name, reply) -> describe(name, await(name, reply)).ifPresent(locks::add));
        return List.copyOf(locks);
    }

    @Override
    public Optional<LockInfo> find(String name) {
        return describe(name, await(name, run(Script.INSPECT, Names.checked(name))));
    }

    @Override
    public boolean forceRelease(String name, long expectedToken) {
        Argument base = Argument.of(Tokens.baseOf(expectedToken));
        if (await(name, run(Script.REVOKE, Names.checked(name), base)) instanceof byte[] id) {
            // A holder in this node need not wait for the push.
            pushes.revoked(name, Replies.text(id));
            return true;
        }
        return false;
    }

    /** Decodes the reply of {@link Script#INSPECT}. */
    public static Optional<LockInfo> describe(String name, Object reply) {
        List<?> rows = (List<?>) reply;
        int waiters = Math.toIntExact((Long) rows.get(0));
        List<Holder> holders = rows.stream()
                .skip(2)
                .flatMap(row -> holders((List<?>) row).stream())
                .toList();
        return holders.isEmpty() && waiters == 0
                ? Optional.empty()
                : Optional.of(new LockInfo(name, holders, waiters, Duration.ofMillis((Long) rows.get(1))));
    }

    /** One for each reader or permit that the entry stands for. */
    private static List<Holder> holders(List<?> row) {
        return Collections.nCopies((int) Math.min((Long) row.get(6), MOST_HOLDERS_OF_AN_ENTRY), holder(row));
    }

    private static Holder holder(List<?> row) {
        StoredLabel label = StoredLabel.parse(Replies.text(row.get(5)));
        return new Holder(
                label.node(),
                label.method(),
                mode(Replies.text(row.get(0)), (Long) row.get(1)),
                Tokens.of((Long) row.get(2), label.handOffs()),
                Duration.ofMillis((Long) row.get(3)),
                Duration.ofMillis((Long) row.get(4)),
                label.thread());
    }

    private static String mode(String kind, long permits) {
        if (kind.equals("r")) {
            return "minHold";
        }
        return permits == Terms.SHARED ? "shared" : permits == Terms.EXCLUSIVE ? "exclusive" : "permit";
    }

    private CompletableFuture<Object> scan(HostAndPort primary, String cursor, int count) {
        CommandArguments scan =
                new CommandArguments(Command.SCAN).addObjects(cursor, "MATCH", keys.allLocks(), "COUNT", count);
        CompletableFuture<Object> reply = new CompletableFuture<>();
        router.queueAt(primary, new Call(scan, limits.timeoutMillis(), reply::complete, reply::complete))
                .send();
        return reply;
    }

    private CompletableFuture<Object> run(Script script, String name, Argument... arguments) {
        CompletableFuture<Object> reply = new CompletableFuture<>();
        int timeout = limits.timeoutMillis();
        router.queue(new Call(script, keys.of(name), arguments, timeout, reply::complete, reply::complete))
                .send();
        return reply;
    }

    private Object await(String name, CompletableFuture<Object> future) {
        if (router.isClosed()) {
            throw new LockUnavailableException(name, "this node has shut down", null);
        }
        try {
            Object reply = future.get(2L * limits.timeoutMillis(), TimeUnit.MILLISECONDS);
            if (reply instanceof Failure failure) {
                throw new LockUnavailableException(name, failure.reason(), failure.cause());
            }
            return reply;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LockInterruptedException(name);
        } catch (ExecutionException | TimeoutException e) {
            throw new LockUnavailableException(name, "Redis did not answer in time", e);
        }
    }
}
