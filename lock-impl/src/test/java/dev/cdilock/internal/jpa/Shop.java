package dev.cdilock.internal.jpa;

import jakarta.persistence.Cacheable;
import jakarta.persistence.CascadeType;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapKeyColumn;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PostLoad;
import jakarta.persistence.Transient;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.hibernate.annotations.Filter;
import org.hibernate.annotations.FilterDef;
import org.hibernate.annotations.ParamDef;

/** Entities with each kind of attribute. */
final class Shop {
    private Shop() {}

    @Entity(name = "Account")
    public static class Account {
        @Id
        int id;

        int balance;

        @Embedded
        Note note;

        @Transient
        int cents;

        @PostLoad
        void derive() {
            cents = balance * 100;
        }

        public int balance() {
            return balance;
        }
    }

    @Embeddable
    public static class Note {
        String words;
    }

    @Entity(name = "Basket")
    @FilterDef(name = "dear", parameters = @ParamDef(name = "least", type = Integer.class))
    public static class Basket {
        @Id
        int id;

        int total;

        @ManyToOne
        Account payer;

        @OneToMany(mappedBy = "basket", cascade = CascadeType.ALL, orphanRemoval = true)
        @Filter(name = "dear", condition = "amount >= :least")
        List<Item> items = new ArrayList<>();

        @ElementCollection(fetch = FetchType.EAGER)
        @CollectionTable(name = "tag", joinColumns = @JoinColumn(name = "basket_id"))
        @Column(name = "word")
        Set<String> tags = new HashSet<>();

        @ElementCollection
        @CollectionTable(name = "note", joinColumns = @JoinColumn(name = "basket_id"))
        List<Note> notes = new ArrayList<>();

        @ElementCollection
        @CollectionTable(name = "discount", joinColumns = @JoinColumn(name = "basket_id"))
        @MapKeyColumn(name = "code")
        @Column(name = "amount")
        Map<String, Integer> discounts = new HashMap<>();
    }

    @Entity(name = "Item")
    public static class Item {
        @Id
        int id;

        int amount;

        @ManyToOne
        Basket basket;

        @ManyToOne
        Ticket ticket;

        public int id() {
            return id;
        }
    }

    @Entity(name = "Ticket")
    public static class Ticket {
        @Id
        int id;

        int price;

        @Version
        int version;

        @OneToMany(mappedBy = "ticket")
        List<Item> items = new ArrayList<>();
    }

    @Entity(name = "Seat")
    @IdClass(Place.class)
    public static class Seat {
        @Id
        int line;

        @Id
        int chair;

        int sold;
    }

    public static class Place implements Serializable {
        private static final long serialVersionUID = 1;

        int line;
        int chair;

        @Override
        public boolean equals(Object other) {
            return other instanceof Place place && place.line == line && place.chair == chair;
        }

        @Override
        public int hashCode() {
            return Objects.hash(line, chair);
        }
    }

    @Entity(name = "Country")
    @Cacheable
    public static class Country {
        @Id
        int id;

        int rate;

        @ManyToOne
        Account treasury;
    }
}
