package dev.cdilock.internal.planted;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Guards of the engine, each with the patch that takes it out. */
public enum EngineBug {
    LEASE_COUNTED_FROM_THE_REPLY(
            "Bid",
            "now - latest.sentAt() >= lease * 2 / 3",
            "false",
            "}\n        moveTo(State.WON);\n        return new Validity(latest.sentAt(),",
            "}\n        moveTo(State.WON);\n        return new Validity(now,"),
    STALE_PUSH_TRUSTED(
            "Bid",
            "boolean fresh = ",
            "boolean fresh = true || ",
            "RELEASE);\n        moveTo(State.WON);\n        return new Validity(latest.sentAt(),",
            "RELEASE);\n        moveTo(State.WON);\n        return new Validity(now,"),
    HAND_OFF_KEEPS_THE_TOKEN("LocalQueue", "grant.ownership.countHandOff();", ""),
    HAND_OFF_IGNORES_MIN_HOLD("Grant", "&& terms.minHoldMillis() == 0", ""),
    HAND_OFF_IGNORES_TAKE("LocalQueue", "next.terms.take() <= free", "free > 0"),
    MERGE_LEFT_HALF_DONE("LocalLock", "grants.recover();", ""),
    NO_TOMBSTONE("Release", "tombstone = cleanup == Cleanup.TOMBSTONE;", "tombstone = false;"),
    NO_RENEWAL_ON_A_NEW_PRIMARY("Grants", "List.copyOf(open).forEach(grant -> renew(grant, effects));", ""),
    RECLAIM_REPORTED_EARLY("Engine", "if (lock.reliesOnAnOldPrimary()) {", "if (false) {"),
    NO_MARGIN_FOR_CLOCK_DRIFT("Validity", "- lasts / 100 ", ""),
    LOSS_QUEUES_BEHIND_CALLBACKS(
            "LossSignal",
            "scheduler.callBackUrgently(this::runActions);\n            announced",
            "scheduler.callBack(this::runActions);\n            announced"),
    DEADLINE_QUEUES_BEHIND_CALLBACKS("AsyncAcquisition", "scheduler.callBackUrgently(", "scheduler.callBack("),
    NO_RECOVERY_AFTER_AN_ERROR("LocalLock", "if (isDamaged) {", "if (false) {");

    private final String type;

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> soundThenFaulty;

    EngineBug(String type, String... soundThenFaulty) {
        this.type = type;
        this.soundThenFaulty = List.of(soundThenFaulty);
    }

    /** {@code sources} is the {@code src} folder of {@code lock-impl}. */
    public PatchedCopy plantIn(Path sources) throws IOException {
        PatchedCopy copy =
                new PatchedCopy(sources.resolve("main/java"), "dev/cdilock/internal/engine/" + type + ".java");
        for (int i = 0; i < soundThenFaulty.size(); i += 2) {
            copy.replace(soundThenFaulty.get(i), soundThenFaulty.get(i + 1));
        }
        return copy;
    }
}
