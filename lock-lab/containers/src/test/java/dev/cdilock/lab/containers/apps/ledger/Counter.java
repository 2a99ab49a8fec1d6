package dev.cdilock.lab.containers.apps.ledger;

import dev.cdilock.lab.containers.apps.stage.Stage;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.PreUpdate;
import jakarta.persistence.Table;
import java.util.concurrent.locks.LockSupport;

/** A row with no version, whose update is slow to reach the database. */
@Entity
@Table(name = "counter")
public class Counter {
    @Id
    String id;

    int total;

    public int add() {
        return ++total;
    }

    /** Runs in the commit, after the method that changed the row has returned. */
    @PreUpdate
    void beforeUpdate() {
        Stage.reach(id, "flush");
        LockSupport.parkNanos(10_000_000);
    }
}
