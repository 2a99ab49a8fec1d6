package dev.cdilock.internal.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cdilock.internal.memory.MemoryRedis;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** {@code greet.lua} and {@code rollcall.lua} in Java. {@code MemoryRosterModelTest} holds their replies equal. */
public final class MemoryRoster {
    private static final long COVERED = 10_000_000;
    private static final long SIGN = 2_000_000;
    private static final long LISTED = 13_000_000;
    private static final Listing NONE = new Listing(-1, 0, Map.of(), 0);

    private final LongSupplier micros;
    private Primary record;
    private Listing stored = NONE;

    private record Primary(String identity, long opened, long ends) {
        @Override
        public String toString() {
            return identity + " " + opened + " " + ends;
        }
    }

    private record Entry(long expires, boolean isAwaited) {}

    private record Listing(long opened, long version, Map<String, Entry> entries, long keyExpires) {}

    public MemoryRoster(LongSupplier micros) {
        this.micros = micros;
    }

    /** What a {@code GET} of the record gives. */
    byte[] record() {
        return record == null ? null : record.toString().getBytes(UTF_8);
    }

    /** Takes the script's arguments, and returns its reply as Jedis does. */
    public List<Object> greet(List<String> arguments) {
        String identity = arguments.get(0);
        boolean isSame = record != null && (identity.equals("?") || (record.identity + "-").startsWith(identity + "-"));
        long replaced = record != null && !isSame ? 1 : 0;
        if (!isSame) {
            long now = micros.getAsLong();
            record = new Primary(identity, now, now + Long.parseLong(arguments.get(1)) * 1_000);
        }
        List<Object> reply =
                new ArrayList<>(callRoll(arguments.get(2), "here", arguments.get(3), "", arguments.get(4)));
        reply.add(replaced);
        return reply;
    }

    /** Like {@link #greet}. */
    public Object rollCall(List<String> arguments) {
        return String.valueOf(record).startsWith(arguments.get(0))
                ? callRoll(arguments.get(1), arguments.get(2), arguments.get(3), arguments.get(4), "")
                : (Object) 0L;
    }

    private List<Object> callRoll(String node, String state, String step, String seen, String known) {
        long now = micros.getAsLong();
        long at = Math.max(now, record.opened);
        long latest = record.opened + COVERED;
        stored = now > stored.keyExpires ? NONE : stored;
        Map<String, Entry> entries = new TreeMap<>(stored.entries);
        boolean isInherited = stored.opened != record.opened;
        long version = isInherited ? now : stored.version;
        if (isInherited) {
            entries.replaceAll((name, entry) -> new Entry(entry.expires, at < record.ends));
        }
        boolean isOpen = at < record.ends || (at < latest && awaitsAny(entries));
        Entry mine = entries.get(node);
        if (isInherited
                || mine == null
                || state.equals("left")
                || mine.expires < now + LISTED - SIGN
                || (isOpen && (!known.isEmpty() || (state.equals("reclaimed") && mine.isAwaited)))) {
            version = enter(entries, node, state, known, isOpen, now) ? now : version;
            stored = new Listing(record.opened, version, entries, now + LISTED);
        }
        if (at < latest && awaitsAny(entries)) {
            long ends = Math.max(record.ends, Math.min(latest, at + Long.parseLong(step) * 1_000));
            record = new Primary(record.identity, record.opened, ends);
        }
        String names = entries.entrySet().stream()
                .filter(each -> each.getValue().expires != 0)
                .map(each -> (each.getValue().expires == latest ? " ?" : " ") + each.getKey())
                .collect(Collectors.joining());
        return List.of(
                record(),
                Math.max(0, -Math.floorDiv(at - record.ends, 1_000)),
                at < record.ends ? 1L : 0L,
                Long.toString(version).getBytes(UTF_8),
                (seen.equals(Long.toString(version)) ? "" : names).getBytes(UTF_8));
    }

    private boolean enter(
            Map<String, Entry> entries, String node, String state, String known, boolean isOpen, long now) {
        long hearsay = record.opened + COVERED;
        boolean differs = entries.values().removeIf(entry -> !isOpen && entry.expires <= now);
        for (String name : (isOpen ? known + " " + node : node).strip().split(" ", -1)) {
            differs |= entries.putIfAbsent(name, new Entry(hearsay, isOpen)) == null;
        }
        Entry mine = entries.remove(node);
        if (!state.equals("left")) {
            entries.put(node, new Entry(now + LISTED, mine.isAwaited && state.equals("here")));
        } else if (isOpen) {
            entries.put(node, new Entry(0, false));
        }
        return differs || state.equals("left") || mine.expires == hearsay;
    }

    private static boolean awaitsAny(Map<String, Entry> entries) {
        return entries.values().stream().anyMatch(Entry::isAwaited);
    }

    /** As {@link MemoryRedis#prepareLoss}. */
    public Runnable prepareLoss(boolean empty) {
        Primary keptRecord = empty ? null : record;
        Listing kept = empty ? NONE : stored;
        return () -> {
            record = keptRecord;
            stored = kept;
        };
    }
}
