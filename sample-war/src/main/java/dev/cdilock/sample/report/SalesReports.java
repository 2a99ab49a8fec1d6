package dev.cdilock.sample.report;

import dev.cdilock.Locked;
import jakarta.ejb.Schedule;
import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Counts the sales every ten seconds, and keeps the last minute's counts. */
@Stateless
public class SalesReports {
    @Inject
    EntityManager database;

    @Inject
    @ConfigProperty(name = "cdilock.node-name", defaultValue = "unnamed")
    String node;

    /**
     * Every node's timer fires. The first gets the lock, and {@code minHold} also turns away those that fire late. An
     * outage skips the firing, since Payara deletes a timer that fails. The next count makes up for a missed one, so this
     * needs no {@code @Once}.
     */
    @Schedule(hour = "*", minute = "*", second = "*/10", persistent = false)
    @Locked(value = "sales-report", skipIfBusy = true, skipIfUnavailable = true, minHold = "8s", maxHold = "1m")
    public void count() {
        Instant now = Instant.now();
        long sold = database.createQuery(
                        "select coalesce(sum(s.quantity), 0L) from Sale s where s.dishId > 0", Number.class)
                .getSingleResult()
                .longValue();
        database.persist(new Report(now.toEpochMilli(), node, sold));
        database.createQuery("delete from Report r where r.takenAt < :oldest")
                .setParameter("oldest", now.minus(Duration.ofMinutes(1)).toEpochMilli())
                .executeUpdate();
    }

    /** Newest first. */
    public List<Run> recent() {
        return database
                .createQuery("select r from Report r order by r.takenAt desc", Report.class)
                .getResultList()
                .stream()
                .map(report -> new Run(Instant.ofEpochMilli(report.takenAt), report.node, report.sold))
                .toList();
    }

    public record Run(Instant takenAt, String node, long sold) {}
}
