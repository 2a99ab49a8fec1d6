package dev.cdilock.lab.containers.apps.bank;

import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;

@Entity
@Table(name = "Line")
public class Line {
    @Id
    long id;

    long amount;

    @ManyToOne(fetch = FetchType.LAZY)
    Invoice invoice;

    public long add(long more) {
        amount += more;
        return amount;
    }
}
