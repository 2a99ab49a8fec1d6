package dev.cdilock.lab.containers.apps.totals;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** A row with no version. */
@Entity
@Table(name = "counter")
public class Total {
    @Id
    private String id;

    private int total;

    protected Total() {}

    Total(String id) {
        this.id = id;
    }

    public int add() {
        return ++total;
    }
}
