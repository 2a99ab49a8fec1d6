package dev.cdilock.bench;

import dev.cdilock.LockRequest;
import dev.cdilock.Locks;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.UUID;

/** The calls that {@link OnceTrial} compares. Each case goes through names as a consumer does, one for each message. */
final class OnceCalls {
    private static final Duration REMEMBER = Duration.ofHours(1);

    private final FencedLedger ledger;
    private final Locks withNoDatabase;
    private final String run = UUID.randomUUID().toString().substring(0, 8);
    private final Map<Case, Long> calls = new EnumMap<>(Case.class);

    /** A repeated call comes after the first, whose names it uses again. */
    enum Case {
        REDIS_PLAIN,
        REDIS_FIRST,
        REDIS_REPEATED,
        DATABASE_PLAIN,
        DATABASE_FIRST,
        DATABASE_REPEATED
    }

    OnceCalls(FencedLedger ledger) {
        this.ledger = ledger;
        ledger.prepareMarks();
        withNoDatabase = ledger.locksWithNoDatabase();
    }

    void call(Case which) throws SQLException {
        String id = run + ":" + calls.merge(which, 1L, Long::sum);
        switch (which) {
            case REDIS_PLAIN -> withNoDatabase.named("plain:" + id).run(lease -> {});
            case REDIS_FIRST, REDIS_REPEATED -> {
                boolean ran = withNoDatabase.named("in-redis:" + id).runOnce(REMEMBER, lease -> {});
                require(ran == (which == Case.REDIS_FIRST), which);
            }
            case DATABASE_PLAIN ->
                ledger.inTransaction("plain:" + id, request -> request.run(lease -> ledger.updateARow()));
            case DATABASE_FIRST, DATABASE_REPEATED ->
                ledger.inTransaction("in-database:" + id, request -> updateOnce(request, which));
        }
    }

    private void updateOnce(LockRequest request, Case which) throws SQLException {
        boolean ran = request.runOnce(REMEMBER, lease -> ledger.updateARow());
        require(ran == (which == Case.DATABASE_FIRST), which);
    }

    private static void require(boolean isAsNamed, Case which) {
        if (!isAsNamed) {
            throw new IllegalStateException("A first call skipped its body, or a repeated one ran it: " + which);
        }
    }
}
