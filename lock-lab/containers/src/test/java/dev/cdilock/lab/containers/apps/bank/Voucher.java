package dev.cdilock.lab.containers.apps.bank;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Version;

@Entity
@Table(name = "Voucher")
public class Voucher {
    @Id
    long id;

    long uses;

    @Version
    long version;

    public void use() {
        uses++;
    }
}
