package dev.cdilock.bench;

import dev.cdilock.bench.OnceCalls.Case;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;

/**
 * Finds each case's median call, in microseconds.
 *
 * @param databaseUrl of a throw-away database
 */
record OnceTrial(int port, String databaseUrl, Duration warmUp, Duration measure) implements Job<Map<Case, Double>> {
    @Override
    public Map<Case, Double> run() throws SQLException {
        try (FencedLedger ledger = new FencedLedger(port, databaseUrl)) {
            Turns<Case> turns = new Turns<>(Case.class, new OnceCalls(ledger)::call);
            turns.medianMicros(warmUp);
            return turns.medianMicros(measure);
        }
    }

    /** Without the URL, which has a password. */
    @Override
    public String toString() {
        return "the trial of runOnce";
    }
}
