package dev.cdilock.internal.memory;

import dev.cdilock.LockInspector;
import dev.cdilock.LockInspector.LockInfo;
import dev.cdilock.internal.memory.StoredLock.Holder;
import dev.cdilock.internal.memory.StoredLock.Place;
import dev.cdilock.internal.store.Label;
import dev.cdilock.internal.store.Terms;
import dev.cdilock.internal.store.Tokens;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What each request has said of itself, for people. Redis has it in the lock's value, where {@code inspect.lua} reads it. */
final class Labels {
    private static final int LONGEST_THREAD_NAME = 100;
    private static final int MOST_HOLDERS_OF_AN_ENTRY = 10_000;
    private static final Said UNKNOWN = new Said("another node", new Label("a caller", "", 0, 0, 0), Long.MAX_VALUE);

    private final Map<String, Map<String, Said>> byNameAndId = new HashMap<>();

    private record Said(String node, Label label, long waitsSince) {}

    void put(String name, String id, String node, Label label, long now) {
        byNameAndId
                .computeIfAbsent(name, same -> new HashMap<>())
                .put(id, new Said(node, label, now - label.waitedNanos() / 1_000));
    }

    void keepOnlyThoseIn(String name, StoredLock lock) {
        byNameAndId.computeIfPresent(name, (same, byId) -> {
            byId.keySet().removeIf(id -> !lock.mentions(id));
            return byId.isEmpty() ? null : byId;
        });
    }

    String firstHolder(String name, StoredLock lock) {
        Said said = lock.holders.isEmpty()
                ? UNKNOWN
                : said(name, lock.holders.get(0).id());
        return said.label().method() + " on " + said.node();
    }

    Optional<LockInfo> describe(String name, StoredLock lock, long now) {
        int waiters = 0;
        long oldest = now;
        for (Place place : lock.queue) {
            if (lock.stands(place, now)) {
                Said said = said(name, place.id());
                waiters += 1 + said.label().waitersBehind();
                oldest = Math.min(oldest, said.waitsSince());
            }
        }
        List<LockInspector.Holder> holders = new ArrayList<>();
        for (Holder holder : lock.holders) {
            Said said = said(name, holder.id());
            int behind = said.label().waitersBehind();
            if (behind > 0 && holder.kind() != 'r' && holder.permits() == Terms.EXCLUSIVE) {
                waiters += behind;
                oldest = Math.min(oldest, said.waitsSince());
            }
            holders.addAll(Collections.nCopies(
                    Math.min(holder.take(), MOST_HOLDERS_OF_AN_ENTRY), describe(holder, said, now)));
        }
        return holders.isEmpty() && waiters == 0
                ? Optional.empty()
                : Optional.of(
                        new LockInfo(name, List.copyOf(holders), waiters, Duration.ofMillis((now - oldest) / 1_000)));
    }

    private static LockInspector.Holder describe(Holder holder, Said said, long now) {
        String thread = said.label().thread();
        return new LockInspector.Holder(
                said.node(),
                said.label().method(),
                mode(holder),
                Tokens.of(holder.tokenBase(), said.label().handOffs()),
                Duration.ofMillis(holder.ageMillis(now)),
                Duration.ofMillis(holder.millisLeft(now)),
                thread.substring(0, Math.min(thread.length(), LONGEST_THREAD_NAME)));
    }

    private static String mode(Holder holder) {
        if (holder.kind() == 'r') {
            return "minHold";
        }
        return switch (holder.permits()) {
            case Terms.SHARED -> "shared";
            case Terms.EXCLUSIVE -> "exclusive";
            default -> "permit";
        };
    }

    private Said said(String name, String id) {
        return byNameAndId.getOrDefault(name, Map.of()).getOrDefault(id, UNKNOWN);
    }
}
