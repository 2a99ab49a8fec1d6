package dev.cdilock.testkit;

import java.util.ArrayList;
import java.util.List;

/**
 * A slot on its way to another primary. Until {@link #finish}, clients get {@code ASK} for keys that have moved or do not
 * exist, and {@code TRYAGAIN} for a command whose keys are on both sides.
 */
public final class SlotMigration {
    private final String slot;
    private final RedisServer source;
    private final RedisServer target;
    private final Runnable awaitAgreement;

    SlotMigration(int slot, RedisServer source, RedisServer target, Runnable awaitAgreement) {
        this.slot = String.valueOf(slot);
        this.source = source;
        this.target = target;
        this.awaitAgreement = awaitAgreement;
        target.command("CLUSTER", "SETSLOT", this.slot, "IMPORTING", source.text("CLUSTER", "MYID"));
        source.command("CLUSTER", "SETSLOT", this.slot, "MIGRATING", target.text("CLUSTER", "MYID"));
    }

    /** Returns the slot's keys that have not moved yet. */
    public List<String> remainingKeys() {
        return Frame.words(source.command("CLUSTER", "GETKEYSINSLOT", slot, "1000000"));
    }

    /** Moves one key, if it exists. */
    public void move(String key) {
        List<String> migrate =
                new ArrayList<>(List.of("MIGRATE", Ports.HOST, String.valueOf(target.port()), key, "0", "10000"));
        target.password().ifPresent(password -> migrate.addAll(List.of("AUTH", password)));
        source.command(migrate.toArray(String[]::new));
    }

    /** Moves the remaining keys, gives the slot to the target, and returns once all running nodes agree. */
    public void finish() {
        for (List<String> keys = remainingKeys(); !keys.isEmpty(); keys = remainingKeys()) {
            keys.forEach(this::move);
        }
        String targetId = target.text("CLUSTER", "MYID");
        target.command("CLUSTER", "SETSLOT", slot, "NODE", targetId);
        source.command("CLUSTER", "SETSLOT", slot, "NODE", targetId);
        awaitAgreement.run();
    }
}
