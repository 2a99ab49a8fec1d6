package dev.cdilock.bench;

import dev.cdilock.bench.FencedLedger.Fencing;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;

/** Finds each case's median transaction, in microseconds. */
record FenceTrial(int port, Duration warmUp, Duration measure) implements Job<Map<Fencing, Double>> {
    @Override
    public Map<Fencing, Double> run() throws SQLException {
        try (FencedLedger ledger = new FencedLedger(port, System.getenv(FencedLedger.URL_VARIABLE))) {
            Turns<Fencing> turns = new Turns<>(Fencing.class, ledger::transaction);
            turns.medianMicros(warmUp);
            return turns.medianMicros(measure);
        }
    }
}
