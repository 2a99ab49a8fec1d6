package dev.cdilock.internal.planted;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Guards of the engine and of recovery, each with the patch that takes it out. */
public enum EngineBug {
    LEASE_COUNTED_FROM_THE_REPLY(
            "engine/lock/Bid",
            "now - latest.sentAt() >= lease * 2 / 3",
            "false",
            "}\n        moveTo(State.WON);\n        return new Validity(latest.sentAt(),",
            "}\n        moveTo(State.WON);\n        return new Validity(now,"),
    STALE_PUSH_TRUSTED(
            "engine/lock/Bid",
            "boolean fresh = ",
            "boolean fresh = true || ",
            "RELEASE);\n        moveTo(State.WON);\n        return new Validity(latest.sentAt(),",
            "RELEASE);\n        moveTo(State.WON);\n        return new Validity(now,"),
    HAND_OFF_KEEPS_THE_TOKEN("engine/lock/LocalQueue", "grant.ownership.countHandOff();", ""),
    HAND_OFF_IGNORES_MIN_HOLD("engine/lock/Grant", "&& terms.minHoldMillis() == 0", ""),
    HAND_OFF_IGNORES_TAKE("engine/lock/LocalQueue", "next.terms.take() <= free", "free > 0"),
    NO_TOMBSTONE("engine/lock/Release", "tombstone = cleanup == Cleanup.TOMBSTONE;", "tombstone = false;"),
    RECLAIM_REPORTED_EARLY("engine/lock/LocalLocks", "LocalLock::reliesOnAnOldPrimary", "lock -> false"),
    WINDOW_AWAITS_NOBODY("redis/recovery/Roster", "tellsOfOthers ? nodes() : \"\"", "\"\""),
    FLUSH_UNSEEN("redis/recovery/Greeting", "Replies.text(record).startsWith(window.mark)", "true"),
    NO_MARGIN_FOR_CLOCK_DRIFT("engine/lock/Validity", "- lasts / 100 ", ""),
    LOSS_QUEUES_BEHIND_CALLBACKS(
            "engine/LossSignal",
            "scheduler.callBackUrgently(this::runActions);\n            announced",
            "scheduler.callBack(this::runActions);\n            announced"),
    DEADLINE_QUEUES_BEHIND_CALLBACKS("engine/AsyncAcquisition", "scheduler.callBackUrgently(", "scheduler.callBack("),
    NO_RESET_AFTER_AN_ERROR("engine/lock/LocalLock", "if (wasReset) {", "isDamaged = false; if (true) {"),
    ABANDONED_CALL_IS_KEPT("engine/Hold", "abandoned = true;", "");

    private final String type;

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> soundThenFaulty;

    EngineBug(String type, String... soundThenFaulty) {
        this.type = type;
        this.soundThenFaulty = List.of(soundThenFaulty);
    }

    /** {@code sources} is the {@code src} folder of {@code lock-impl}. */
    public PatchedCopy plantIn(Path sources) throws IOException {
        PatchedCopy copy = new PatchedCopy(sources.resolve("main/java"), "dev/cdilock/internal/" + type + ".java");
        for (int i = 0; i < soundThenFaulty.size(); i += 2) {
            copy.replace(soundThenFaulty.get(i), soundThenFaulty.get(i + 1));
        }
        return copy;
    }
}
