package dev.cdilock.lab.containers.apps.bank;

import jakarta.persistence.CascadeType;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

@Entity
@Table(name = "Invoice")
public class Invoice {
    @Id
    long id;

    long total;

    @ManyToOne(fetch = FetchType.LAZY)
    Wallet payer;

    @OneToMany(mappedBy = "invoice", cascade = CascadeType.ALL)
    List<Line> lines = new ArrayList<>();

    @ElementCollection
    @CollectionTable(name = "stamp", joinColumns = @JoinColumn(name = "invoice_id"))
    @Column(name = "word")
    Set<String> stamps = new HashSet<>();

    public Wallet payer() {
        return payer;
    }

    public List<Line> lines() {
        return lines;
    }

    public Set<String> stamps() {
        return stamps;
    }

    public void addToTotal(long more) {
        total += more;
    }
}
