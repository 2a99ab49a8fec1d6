package dev.cdilock.lab.containers.apps.bank;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "Wallet")
public class Wallet {
    @Id
    long id;

    long cents;

    public long id() {
        return id;
    }

    public long add(long more) {
        cents += more;
        return cents;
    }
}
