package dev.cdilock.sample.report;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** The portions sold up to a moment, and the node that counted them. */
@Entity
public class Report {
    /** Milliseconds since 1970. */
    @Id
    @Column(name = "taken_at")
    long takenAt;

    String node = "";
    long sold;

    protected Report() {}

    Report(long takenAt, String node, long sold) {
        this.takenAt = takenAt;
        this.node = node;
        this.sold = sold;
    }
}
